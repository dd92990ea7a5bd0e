#pragma once

#include "core/analysis/names/name_traits.h"

namespace nsx {

/// Launches whose kernels must have run, but are not in the trace. The GPU was not idle then, though it seems so.
struct LostLaunches {
    int64_t count = 0;
    /// By process: from the first launch to the last of each unbroken run of them, on the host. Those that left no hole
    /// to speak of are only counted.
    std::vector<Spans> onHost;
    /// By rank: the time in which their kernels ran, between the recorded ones before and after.
    By<RankId, std::vector<Spans>> onGpu;
};

/// Does not count a launch that failed, went into a graph, or was still queued when the capture ended.
LostLaunches findLostLaunches(const Trace& trace, const NameTraits& traits);

} // namespace nsx
