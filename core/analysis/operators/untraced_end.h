#pragma once

#include "core/trace/trace.h"

namespace nsx {

/// A profiler whose buffers are full stops recording CUDA, and goes on with the operators. This is for how long
/// those that had launched kernels went on after their process's last call: the longest such time, or 0.
Nanos untracedEnd(const Trace& trace);

} // namespace nsx
