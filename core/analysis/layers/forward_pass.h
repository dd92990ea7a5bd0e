#pragma once

#include "core/analysis/layers/step_kernels.h"

namespace nsx {

/// A way through the model in the forward direction.
struct ForwardPass {
    KernelBlock whole;
    std::vector<KernelBlock> layers;
};

/// Finds a transformer's layers around `beats`, its attention kernels, and gives the kernels in `block` their roles.
/// Nothing where too few of the gaps between the beats look like a transformer's; the roles are then untouched.
std::optional<ForwardPass> readTransformer(StepKernels& kernels, KernelBlock block, Places beats);

} // namespace nsx
