#pragma once

#include "core/trace/trace.h"

namespace nsx {

/// The gaps between kernels on one GPU, across processes. Copies and whole graphs do not count as work here.
struct KernelGaps {
    const Rank* rank = nullptr; ///< The first that runs on it.
    Spans windows;              ///< From the first kernel to the last, in each of the spans.
    Nanos busy = 0;
    std::vector<Span> longest;
};
/// In order of device id.
std::vector<KernelGaps> kernelGaps(const Trace& trace, const Spans& spans, size_t rows);

} // namespace nsx
