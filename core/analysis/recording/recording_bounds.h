#pragma once

#include "core/analysis/run.h"

namespace nsx {

/// The first event in the rank's file, before which nothing is known of it. O(threads).
Nanos recordingStart(const Trace& trace, const Rank& rank);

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
