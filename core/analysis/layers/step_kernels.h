#pragma once

#include "core/analysis/layers/kernel_signs.h"
#include "core/analysis/passes/kernel_sequence.h"

#include <span>

namespace nsx {

/// One kernel of a step, while its role is being worked out.
struct StepKernel {
    Part category = Part::Other;
    Hint hint = Hint::None; ///< Its own, whichever way the pass runs.
    Arithmetic arithmetic = Arithmetic::Other;
    bool isBackward = false;
    bool continuesProduct = false; ///< As a split-K reduction does.
    NameId name;
    uint64_t symbol = 0;
    std::optional<Role> namedRole;
    Role role = Role::Other;

    bool isProduct() const { return hint == Hint::Matmul; }
    bool isNorm() const { return role == Role::Norm || arithmetic == Arithmetic::Mean; }
};

using StepKernels = std::vector<StepKernel>;
/// Places in StepKernels, in ascending order.
using Places = std::vector<size_t>;

/// From the place `first` until `last`.
struct KernelBlock {
    size_t first = 0;
    size_t last = 0;
    size_t size() const { return last - first; }
};

/// Parallel to `sequence`, with the roles that need no place: by category, and the norms that are written out. Where an
/// operator's range knows a kernel better than its name does, the sequence's hint is corrected too.
StepKernels readKernels(KernelSequence& sequence, KernelSigns& signs);

/// The matrix products in `block` that run in that direction.
Places productsIn(const StepKernels& kernels, KernelBlock block, bool isBackward = false);
/// Gives `role` to those products, and to the kernels that continue them.
void assignProducts(StepKernels& kernels, std::span<const size_t> products, Role role);
/// Gives `role` to all in `block` that has none yet.
void assignRest(StepKernels& kernels, KernelBlock block, Role role);

template <typename Predicate>
bool holdsAny(const StepKernels& kernels, KernelBlock block, const Predicate& isWanted) {
    return block.first < block.last &&
           std::any_of(kernels.begin() + ptrdiff_t(block.first), kernels.begin() + ptrdiff_t(block.last), isWanted);
}

} // namespace nsx
