#pragma once

#include "core/analysis/analysis.h"

namespace nsx {

/// NVTX ranges by their raw names, with the kernels that were launched directly inside them.
struct RangeStats {
    struct Amount {
        int64_t count = 0;
        Nanos time = 0;

        void add(Amount other) {
            count += other.count;
            time += other.time;
        }
    };
    struct Entry {
        Amount ranges;
        Amount kernels;

        void add(const Entry& other);
    };
    struct OfProcess {
        Index process;
        NameId name;
        Entry entry;
    };
    By<NameId, std::vector<Entry>> byName; ///< By NameId; empty where there are no ranges.
    std::vector<OfProcess> largestByProcess;
    /// By process: the time of its kernels, and of those that lie in a range.
    std::vector<std::pair<Nanos, Nanos>> coverage;
    size_t processRows = 0; ///< Of which `largestByProcess` is a part.
};
RangeStats rangeStats(const Trace& trace, const Spans& spans, size_t rowsByProcess);

/// The share of kernel time that was launched inside a range; nothing without kernels.
std::optional<double> nvtxCoveragePercent(const Trace& trace, const Spans& spans);

} // namespace nsx
