#pragma once

#include "core/trace/trace.h"

#include <array>

namespace nsx {

/// How a kernel was launched. It is rarely looked at, so it stays in the export until asked for.
struct KernelShape {
    std::array<int64_t, 3> grid{};
    std::array<int64_t, 3> block{};
    int64_t registers = 0;
    double sharedBytes = 0;
};

/// Nothing where the export lacks it, or has gone or changed since it was read.
std::optional<KernelShape> fetchKernelShape(const Trace& trace, const Rank& rank, Index op);

} // namespace nsx
