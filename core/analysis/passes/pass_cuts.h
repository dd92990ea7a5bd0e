#pragma once

#include "core/analysis/passes/passes.h"

namespace nsx {

/// The kernels of a PassGroup, as positions in the sequence.
struct PassKernels {
    size_t first = 0;
    size_t last = 0;
    /// It is of another model than the one before it, and the set-up between them belongs to neither.
    bool opensPhase = false;
};

/// Finds the kernel at which each group gives way to the next: after the head, sampling and the optimizer, and before
/// the embedding. Parallel to `groups`, but for a last one whose end the capture lacks.
std::vector<PassKernels> cutPasses(const Backbone& backbone, const std::vector<PassGroup>& groups);

} // namespace nsx
