#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/stats/statistics.h"
#include "core/base/containers/largest.h"

namespace nsx {

struct OpRef {
    RankId device; ///< Into Trace::devices.
    EventId op;
};

/// Single operations, and how they lie beside each other.
struct OperationStats {
    struct Concurrency {
        Nanos sum = 0;
        Nanos busy = 0;
        Nanos overlapped = 0; ///< With two or more running.
    };
    Largest<OpRef> longest;
    Largest<OpRef> longestCopies;
    /// From the start of a launch call to the start of its kernel. Kernels in graphs have no launch of their own.
    Durations launchLatency;
    Largest<OpRef> slowestLaunches;
    std::vector<Concurrency> concurrency; ///< By device.
};
OperationStats operationStats(const Trace& trace, const Spans& spans, size_t rows);

/// The analysed kernel whose launch latency is nearest.
std::optional<OpRef> launchWithLatency(const Analysis& analysis, double latency);

} // namespace nsx
