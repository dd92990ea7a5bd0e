#pragma once

#include "core/analysis/layers/step_kernels.h"

namespace nsx {

/// The kernels from one attention to the next, or to the end of the pass. In a transformer its matrix products are the
/// output projection, the MLP, and then the next layer's projections or the head.
struct LayerGap {
    enum Kind {
        Unknown,
        Dense,
        Experts,
        Inner, ///< Between two attentions of one layer: before cross-attention, or between a context's chunks.
    };
    KernelBlock block;
    Places products;
    Kind kind = Unknown;
    // Where each part ends among the products.
    size_t outEnd = 0;
    size_t upEnd = 0;
    size_t mlpEnd = 0;

    bool hasMlp() const { return kind == Dense || kind == Experts; }
    std::span<const size_t> part(size_t first, size_t last) const {
        return std::span(products).subspan(first, last - first);
    }
    /// The next layer's projections, or the head.
    std::span<const size_t> rest() const { return part(mlpEnd, products.size()); }
};

/// How many products at the ends of the two lists are the same kernels with the same grids.
size_t commonEnd(const StepKernels& kernels, std::span<const size_t> a, std::span<const size_t> b);

/// `opening` are the products before the pass's first attention, which show what a layer begins with.
LayerGap readGap(const StepKernels& kernels, KernelBlock block, const Places& opening);
/// The gap after the last attention. `before` is the last gap that had an MLP.
LayerGap readLastGap(const StepKernels& kernels, KernelBlock block, const LayerGap& before);

} // namespace nsx
