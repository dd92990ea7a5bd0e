#pragma once

#include "core/trace/span.h"

#include <optional>

namespace nsx {

struct Run;

/// Where the records of CUDA stop while the program goes on, as when a file is cut or the profiler's buffers are full.
struct EarlyEnd {
    Nanos onHost = 0;
    Nanos onGpu = 0;
    Nanos untraced = 0; ///< For how long the program went on.
};

/// That of the rank whose records stop first. It shows by operators and ranges that had launched kernels until then.
/// Linear in the operations.
std::optional<EarlyEnd> earlyEndOf(const Run& run);

} // namespace nsx
