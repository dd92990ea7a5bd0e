#pragma once

#include "core/analysis/budget/part.h"

namespace nsx {

/// What a kernel's name tells of its place in a pass through a model.
enum class Hint : uint8_t {
    None,
    Matmul, ///< Or a convolution.
    Attention,
    Softmax, ///< Attention that is not fused, a router, a loss or sampling.
    Routing, ///< A top-k, which chooses experts, or else tokens.
    Lookup,  ///< An embedding, or any other gather.
    Loss,
    Sampling,
    Backward,
    Update, ///< By an optimizer.
    /// Arithmetic on lists of tensors: plain SGD, or else gradients being summed, scaled or cleared. NameTraits makes
    /// it `Update` or `None`.
    Lists,
    Fill,  ///< With constants or random numbers.
    Graph, ///< Traced without its kernels.
    Comm,
};

/// By resources/kernel_hints.json, and by the category where that is sure or the file has nothing.
Hint hintOf(const QString& kernel, Part category);

} // namespace nsx
