#pragma once

#include "core/analysis/run.h"

namespace nsx {

struct CopyStats {
    int64_t count = 0;
    int64_t bytes = 0;
    Nanos time = 0;
    Nanos hidden = 0; ///< While its rank computed.

    void add(const CopyStats& other);
};

struct CopyClass {
    CopyKind kind;
    HostMemory host;
    int64_t upTo; ///< Size classes grow by factors of sixteen.

    auto operator<=>(const CopyClass&) const = default;
};

/// Copies and memsets of all devices.
std::map<CopyClass, CopyStats> copyStats(const Run& run, const Spans& spans);

struct MemoryPeak {
    const Counter* counter = nullptr;
    RankId device;
    Nanos time = 0;
    double bytes = 0;
    double atEnd = 0;
    NameId range = kNoName; ///< The innermost that its process was in.
};
/// For the devices whose allocations were traced.
std::vector<MemoryPeak> memoryPeaks(const Trace& trace, Span span);

} // namespace nsx
