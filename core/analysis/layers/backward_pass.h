#pragma once

#include "core/analysis/layers/forward_pass.h"

namespace nsx {

/// Gives the kernels in `block`, which follows `forward`, their roles. A backward pass has two products for each
/// forward one, in the reverse order, and may run each layer forward again first. Returns its layers, the model's last
/// one first. It returns none where the products do not add up that way, and those are then Role::Backward.
std::vector<KernelBlock> readBackwardPass(StepKernels& kernels, KernelBlock block, const ForwardPass& forward);

} // namespace nsx
