#pragma once

#include "core/analysis/layers/step_kernels.h"

namespace nsx {

// The layers of a model that is no transformer. Each is empty where there are none.

/// One around each of `beats`, which are its attention kernels or what stands in their place.
std::vector<KernelBlock> blocksAround(const StepKernels& kernels, KernelBlock within, const Places& beats);
/// The repeats of the shortest block of unlike kernels, with a matrix product among them, that fills most of `within`.
std::vector<KernelBlock> repeatingBlocks(const StepKernels& kernels, KernelBlock within);

} // namespace nsx
