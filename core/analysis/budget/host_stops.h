#pragma once

#include "core/analysis/run.h"

namespace nsx {

/// Times at which a whole machine's threads stood still, and went on at the tick of one timer, as under a CPU quota.
struct HostStops {
    Spans gaps; ///< In which the GPU computed nothing meanwhile.
    Nanos period = 0;
    double usualLength = 0;
};

/// Among `rank`'s gaps within `spans`, by all the threads of its file. No gaps where the stops keep no such grid, or
/// look like the program's own doing.
HostStops findHostStops(const Run& run, RankId rank, const Spans& spans);

} // namespace nsx
