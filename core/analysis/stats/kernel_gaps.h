#pragma once

#include "core/trace/trace.h"

namespace nsx {

/// The gaps between kernels on one device id, across processes. Copies and whole graphs do not count as work here.
struct KernelGaps {
    int deviceId = 0;
    Span window;
    Nanos busy = 0;
    std::vector<Span> longest;
};
std::vector<KernelGaps> kernelGaps(const Trace& trace, const Spans& spans, size_t rows);

} // namespace nsx
