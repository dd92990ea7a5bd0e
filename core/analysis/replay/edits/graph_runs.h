#pragma once

#include "core/analysis/replay/timing.h"

namespace nsx {

/// What launching costs in one trace.
struct LaunchCosts {
    double ofKernel = 0; ///< The host's mean time for one, with the code before it.
    double ofGraphNode = 0;
    double gapInGraph = 0;
    bool hasGraph = false; ///< Otherwise the last two are an H100's.

    static LaunchCosts measure(std::span<const Graph> graphs);
};

/// The edit `graphs`: each run of eager launches becomes one. Nodes that earlier edits made `gone` do not end a run.
/// Returns how many runs there were.
size_t captureRuns(const Graph& graph, const std::vector<bool>& gone, const LaunchCosts& costs, bool isTraced,
                   Timing& timing);

} // namespace nsx
