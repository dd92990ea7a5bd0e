#pragma once

#include "core/trace/source.h"

namespace nsx {

/// Holds all advice on the arguments of `torch.profiler.profile`.
const Source& pytorchSource();

} // namespace nsx
