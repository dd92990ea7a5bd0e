#include "core/analysis/layers/forward_pass.h"

#include "core/analysis/layers/layer_gap.h"
#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

/// A fused kernel, or a softmax with the product on each side of it.
KernelBlock attentionAround(const StepKernels& kernels, size_t beat, KernelBlock within) {
    KernelBlock block = {beat, beat + 1};
    if (kernels[beat].hint != Hint::Softmax)
        return block;
    while (block.first > within.first && !kernels[block.first].isProduct())
        --block.first;
    while (block.last < within.last && !kernels[block.last - 1].isProduct())
        ++block.last;
    while (block.last < within.last && kernels[block.last].continuesProduct)
        ++block.last;
    return block;
}

/// The norm that precedes `product`, or else the product itself. Of two norms in a row the first ends the layer before.
size_t startOfLayer(const StepKernels& kernels, size_t product, size_t earliest) {
    size_t last = product;
    while (last > earliest && !kernels[last - 1].isProduct() && kernels[last - 1].role != Role::Norm)
        --last;
    if (last == earliest || kernels[last - 1].isProduct())
        return product;
    while (last > earliest && kernels[last - 1].role == Role::Norm)
        --last;
    return last;
}

void assignGap(StepKernels& kernels, const LayerGap& gap, Role rest) {
    if (gap.kind == LayerGap::Unknown)
        return;
    assignProducts(kernels, gap.part(0, gap.outEnd), Role::AttnOut);
    if (gap.kind == LayerGap::Dense) {
        assignProducts(kernels, gap.part(gap.outEnd, gap.upEnd), Role::MlpUp);
        assignProducts(kernels, gap.part(gap.upEnd, gap.mlpEnd), Role::MlpDown);
    } else if (gap.kind == LayerGap::Experts) {
        for (size_t place = gap.products[gap.outEnd]; place < gap.products[gap.mlpEnd - 1]; ++place)
            kernels[place].role = kernels[place].role == Role::Comm ? Role::Comm : Role::Moe;
        assignProducts(kernels, gap.part(gap.outEnd, gap.mlpEnd), Role::Moe);
    }
    assignProducts(kernels, gap.rest(), gap.mlpEnd == 0 ? Role::Attention : rest);
}

/// The last of `opening`: as many as another layer begins with, or else all that follow the first norm.
std::span<const size_t> firstProjections(const StepKernels& kernels, const Places& opening,
                                         const std::vector<LayerGap>& gaps, size_t start) {
    size_t count = 0;
    for (const LayerGap& gap : gaps)
        count = std::max(count, gap.hasMlp() ? commonEnd(kernels, opening, gap.rest()) : 0);
    if (count == 0) {
        count = size_t(std::count_if(opening.begin(), opening.end(), [&](size_t product) {
            return holdsAny(kernels, {start, product}, std::mem_fn(&StepKernel::isNorm));
        }));
    }
    return std::span(opening).last(count <= 4 * thresholds::kMostProductsALinear ? count : 0);
}

/// After its MLP, the last layer has the same kernels as the one before it.
size_t endOfLastLayer(const StepKernels& kernels, const LayerGap& last, const LayerGap& before) {
    if (!last.hasMlp())
        return last.products.empty() ? last.block.first : last.products.back() + 1;
    const size_t next = startOfLayer(kernels, before.rest().front(), before.block.first);
    const size_t trailing = next - before.products[before.mlpEnd - 1];
    return std::min(last.products[last.mlpEnd - 1] + trailing,
                    last.rest().empty() ? last.block.last : last.rest().front());
}

void assignEnds(StepKernels& kernels, const ForwardPass& pass, const LayerGap& last) {
    const KernelBlock opening = {pass.whole.first, pass.layers.front().first};
    for (size_t place = opening.first; place < opening.last; ++place) {
        // An engine plans its attention here, once for all layers.
        if (kernels[place].role == Role::Attention)
            kernels[place].role = Role::Other;
    }
    // An engine may sample after its step's label has ended, and so at the start of the next step.
    size_t sampled = opening.last;
    while (sampled > opening.first && kernels[sampled - 1].hint != Hint::Sampling)
        --sampled;
    assignRest(kernels, {opening.first, sampled}, Role::Sampling);
    assignRest(kernels, opening, Role::Embedding);
    if (!last.hasMlp() || last.rest().empty())
        return;
    const KernelBlock closing = {last.rest().front(), pass.whole.last};
    const auto has = [&](Hint hint) {
        return holdsAny(kernels, closing, [hint](const StepKernel& kernel) { return kernel.hint == hint; });
    };
    const bool isTrained = has(Hint::Loss) || (pass.whole.last < kernels.size() && kernels[pass.whole.last].isBackward);
    const bool isSampled = has(Hint::Sampling) || has(Hint::Routing);
    // Several products that lead to nothing may be the start of a layer that the capture has cut off.
    if (isTrained || isSampled || last.rest().size() == 1)
        assignProducts(kernels, last.rest(), Role::LmHead);
    if (isTrained || isSampled)
        assignRest(kernels, closing, isTrained ? Role::Loss : Role::Sampling);
}

} // namespace

std::optional<ForwardPass> readTransformer(StepKernels& kernels, KernelBlock block, Places beats) {
    // Before any product, an attention kernel only plans the others.
    if (!beats.empty() && productsIn(kernels, {block.first, beats.front()}).empty())
        beats.erase(beats.begin());
    if (beats.size() < 2)
        return std::nullopt;
    std::vector<KernelBlock> attentions;
    for (size_t i = 0; i < beats.size(); ++i) {
        const KernelBlock within = {i > 0 ? attentions.back().last : block.first,
                                    i + 1 < beats.size() ? beats[i + 1] : block.last};
        attentions.push_back(attentionAround(kernels, beats[i], within));
    }
    const Places opening = productsIn(kernels, {block.first, attentions.front().first});
    std::vector<LayerGap> gaps;
    for (size_t i = 1; i < attentions.size(); ++i)
        gaps.push_back(readGap(kernels, {attentions[i - 1].last, attentions[i].first}, opening));

    const auto withMlp = size_t(std::count_if(gaps.begin(), gaps.end(), std::mem_fn(&LayerGap::hasMlp)));
    const auto unknown = size_t(
        std::count_if(gaps.begin(), gaps.end(), [](const LayerGap& gap) { return gap.kind == LayerGap::Unknown; }));
    if (withMlp == 0 || thresholds::kOddLayersOneIn * unknown > withMlp + unknown ||
        thresholds::kMostAttentionsALayer * (withMlp + unknown + 1) < beats.size())
        return std::nullopt;
    const LayerGap& before = *std::find_if(gaps.rbegin(), gaps.rend(), std::mem_fn(&LayerGap::hasMlp));
    const LayerGap last = readLastGap(kernels, {attentions.back().last, block.last}, before);

    const std::span<const size_t> projections = firstProjections(kernels, opening, gaps, block.first);
    assignProducts(kernels, projections, Role::Qkv);
    ForwardPass pass = {block};
    size_t start =
        startOfLayer(kernels, projections.empty() ? attentions.front().first : projections.front(), block.first);
    for (const LayerGap& gap : gaps) {
        assignGap(kernels, gap, Role::Qkv);
        if (gap.kind == LayerGap::Inner)
            continue;
        const size_t next = gap.hasMlp() ? startOfLayer(kernels, gap.rest().front(), gap.block.first) : gap.block.last;
        pass.layers.push_back({std::exchange(start, next), next});
    }
    assignGap(kernels, last, Role::Other);
    pass.layers.push_back({start, endOfLastLayer(kernels, last, before)});
    for (const KernelBlock attention : attentions)
        assignRest(kernels, attention, Role::Attention);
    assignEnds(kernels, pass, last);

    for (const size_t product : productsIn(kernels, block)) {
        // A shared expert's modules are named as a dense MLP's.
        if (const std::optional<Role> named = kernels[product].namedRole; named && kernels[product].role != Role::Moe)
            assignProducts(kernels, {&product, 1}, *named);
    }
    return pass;
}

} // namespace nsx
