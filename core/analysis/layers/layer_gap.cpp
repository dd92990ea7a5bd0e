#include "core/analysis/layers/layer_gap.h"

#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

bool isActivation(const StepKernel& kernel) {
    return kernel.category == Part::Activation;
}

/// The kernels from the first of those products to the last.
KernelBlock spanOf(const LayerGap& gap, size_t first, size_t last) {
    return first < last ? KernelBlock{gap.products[first], gap.products[last - 1] + 1} : KernelBlock();
}

/// The kernels between that product and the one before it.
KernelBlock justBefore(const LayerGap& gap, size_t product) {
    return {gap.products[product - 1] + 1, gap.products[product]};
}

/// The products that have a norm between them and the product before.
Places productsAfterNorms(const StepKernels& kernels, const LayerGap& gap) {
    Places found;
    for (size_t product = 1; product < gap.products.size(); ++product) {
        if (holdsAny(kernels, justBefore(gap, product), std::mem_fn(&StepKernel::isNorm)))
            found.push_back(product);
    }
    return found;
}

/// A dense MLP is two or three linear layers. With adapters each is several products, and the activation shows how
/// many.
std::optional<size_t> downProducts(const StepKernels& kernels, const LayerGap& gap) {
    const size_t count = gap.mlpEnd - gap.outEnd;
    if (count == 2 || count == 3)
        return 1;
    size_t before = 1;
    while (before < count && !holdsAny(kernels, justBefore(gap, gap.outEnd + before), isActivation))
        ++before;
    if (count < 2 || before > 2 * thresholds::kMostProductsALinear)
        return std::nullopt;
    if (count == 2 * before || count == 3 * before)
        return before;
    return 2 * count == 3 * before ? std::optional(before / 2) : std::nullopt;
}

/// Sets the kind where the products from `outEnd` until `mlpEnd` are an MLP.
bool tryMlp(const StepKernels& kernels, LayerGap& gap, size_t outEnd, size_t mlpEnd) {
    if (outEnd >= mlpEnd || outEnd > thresholds::kMostProductsALinear ||
        holdsAny(kernels, spanOf(gap, 0, outEnd), isActivation))
        return false;
    gap.outEnd = outEnd;
    gap.mlpEnd = mlpEnd;
    const KernelBlock mlp = spanOf(gap, outEnd, mlpEnd);
    const auto isConvolution = [](const StepKernel& kernel) { return kernel.category == Part::Convolution; };
    const auto routes = [](const StepKernel& kernel) {
        return kernel.category == Part::Moe || kernel.hint == Hint::Routing || kernel.hint == Hint::Sampling ||
               kernel.hint == Hint::Softmax;
    };
    if (holdsAny(kernels, spanOf(gap, 0, mlpEnd), isConvolution))
        return false;
    if (holdsAny(kernels, mlp, routes)) {
        gap.kind = LayerGap::Experts;
    } else if (const std::optional<size_t> down = downProducts(kernels, gap)) {
        gap.kind = LayerGap::Dense;
        gap.upEnd = mlpEnd - *down;
    }
    return gap.hasMlp();
}

/// The output projection ends at the first norm. A block that runs attention and MLP side by side has none there.
bool tryMlpUntil(const StepKernels& kernels, LayerGap& gap, const Places& afterNorms, size_t mlpEnd) {
    return (!afterNorms.empty() && tryMlp(kernels, gap, afterNorms.front(), mlpEnd)) || tryMlp(kernels, gap, 1, mlpEnd);
}

/// Whether the products from `first` on can be a layer's projections. An MLP's activation does not stand among those.
bool canProject(const StepKernels& kernels, const LayerGap& gap, size_t first) {
    return gap.products.size() - first <= 4 * thresholds::kMostProductsALinear &&
           !holdsAny(kernels, spanOf(gap, first, gap.products.size()), isActivation);
}

} // namespace

size_t commonEnd(const StepKernels& kernels, std::span<const size_t> a, std::span<const size_t> b) {
    const auto isSame = [&](size_t x, size_t y) { return kernels[x].symbol == kernels[y].symbol; };
    return size_t(std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend(), isSame).first - a.rbegin());
}

LayerGap readGap(const StepKernels& kernels, KernelBlock block, const Places& opening) {
    LayerGap gap = {block, productsIn(kernels, block)};
    const Places afterNorms = productsAfterNorms(kernels, gap);

    // The first layer's projections are the surest guide, as a compiler names its kernels after norms nearby.
    const size_t mlpEnd = gap.products.size() - commonEnd(kernels, opening, gap.products);
    if (mlpEnd > 0 && mlpEnd < gap.products.size() && canProject(kernels, gap, mlpEnd)) {
        // A collective may have the norm fused into it.
        const auto parts = [](const StepKernel& kernel) { return kernel.isNorm() || kernel.role == Role::Comm; };
        if ((afterNorms.empty() || holdsAny(kernels, justBefore(gap, mlpEnd), parts)) &&
            tryMlpUntil(kernels, gap, afterNorms, mlpEnd))
            return gap;
    }
    // A layer of another kind than the first.
    if (afterNorms.size() >= 2 && canProject(kernels, gap, afterNorms[1]) &&
        tryMlp(kernels, gap, afterNorms[0], afterNorms[1]))
        return gap;

    if (gap.products.size() <= 1 + thresholds::kMostProductsALinear && canProject(kernels, gap, 0)) {
        gap.kind = LayerGap::Inner;
        gap.outEnd = gap.mlpEnd = afterNorms.empty() ? 0 : afterNorms.front();
    }
    return gap;
}

LayerGap readLastGap(const StepKernels& kernels, KernelBlock block, const LayerGap& before) {
    LayerGap gap = {block, productsIn(kernels, block)};
    const size_t count = gap.products.size();
    const Places afterNorms = productsAfterNorms(kernels, gap);
    const auto routes = [](const StepKernel& kernel) {
        return kernel.category == Part::Moe || kernel.hint == Hint::Routing;
    };
    const bool isLikeBefore = before.kind == LayerGap::Dense && before.mlpEnd <= count &&
                              !holdsAny(kernels, spanOf(gap, 0, std::min(count, before.mlpEnd + 1)), routes);
    if (isLikeBefore && tryMlp(kernels, gap, before.outEnd, before.mlpEnd))
        return gap;
    // Experts vary in number, so the last norm must show where they end, or else a head that tokens are chosen from.
    const auto chooses = [](const StepKernel& kernel) {
        return kernel.hint == Hint::Sampling || kernel.hint == Hint::Loss;
    };
    const bool hasHead = count > 0 && holdsAny(kernels, {gap.products.back(), block.last}, chooses);
    const auto normAfter = std::upper_bound(afterNorms.begin(), afterNorms.end(), before.outEnd);
    tryMlp(kernels, gap, before.outEnd, normAfter != afterNorms.end() ? *normAfter : count - (hasHead ? 1 : 0));
    return gap;
}

} // namespace nsx
