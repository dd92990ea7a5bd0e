#pragma once

#include "core/analysis/run.h"
#include "core/analysis/stats/statistics.h"

namespace nsx {

/// What the host called, in all processes. Keys are NameIds unless said otherwise.
struct CallStats {
    Groups<Durations> cuda;
    Groups<Totals> cudaByProcess; ///< By process and name.
    Groups<Durations> libraries;
    Groups<Durations> os;
    /// The gaps of over thresholds::kLauncherGap between one launch and the next on a thread.
    Totals launcherGaps;
};

CallStats callStats(const Run& run, const Spans& spans);

} // namespace nsx
