#include "core/analysis/layers/backward_pass.h"

namespace nsx {
namespace {

/// PyTorch stops recomputing once it has all that the gradients need, which spares a layer's last product.
enum class Recomputing { Nothing, Whole, AllButLast };

/// The roles that the backward products of the layers must have.
struct Mirror {
    std::vector<Role> roles;
    Places layerStarts;
};

/// Where nothing before the layers is trained, the first layer's input needs no gradient.
Mirror mirrorOf(const StepKernels& kernels, const ForwardPass& forward, Recomputing recomputing, bool feedsEmbedding) {
    Mirror mirror;
    for (auto layer = forward.layers.rbegin(); layer != forward.layers.rend(); ++layer) {
        mirror.layerStarts.push_back(mirror.roles.size());
        const Places products = productsIn(kernels, *layer);
        const size_t spared = recomputing == Recomputing::Nothing ? products.size()
                              : recomputing == Recomputing::Whole ? 0
                                                                  : 1;
        for (size_t i = 0; i + spared < products.size(); ++i)
            mirror.roles.push_back(kernels[products[i]].role);
        for (auto product = products.rbegin(); product != products.rend(); ++product) {
            const Role role = kernels[*product].role;
            const bool isOfInput = role == Role::Qkv && layer + 1 == forward.layers.rend();
            mirror.roles.insert(mirror.roles.end(), isOfInput && !feedsEmbedding ? 1 : 2, role);
        }
    }
    return mirror;
}

/// Whether each fused attention kernel stands where the mirror has attention's projections on both sides of it.
bool agreesWithAttention(const StepKernels& kernels, std::span<const size_t> products, const Mirror& mirror) {
    const auto isAttention = [](const StepKernel& kernel) { return kernel.role == Role::Attention; };
    for (size_t i = 1; i < products.size(); ++i) {
        const auto [a, b] = std::minmax(mirror.roles[i - 1], mirror.roles[i]);
        if (holdsAny(kernels, {products[i - 1] + 1, products[i]}, isAttention) &&
            !(a <= Role::Attention && b >= Role::Attention && b <= Role::AttnOut))
            return false;
    }
    return true;
}

std::vector<KernelBlock> assignMirror(StepKernels& kernels, std::span<const size_t> products, const Mirror& mirror) {
    for (size_t i = 0; i < products.size(); ++i) {
        assignProducts(kernels, products.subspan(i, 1), mirror.roles[i]);
        // What lies between the products of unfused attention, or of the experts, is theirs too.
        if (i > 0 && mirror.roles[i] == mirror.roles[i - 1] &&
            (mirror.roles[i] == Role::Attention || mirror.roles[i] == Role::Moe))
            assignRest(kernels, {products[i - 1], products[i]}, mirror.roles[i]);
    }
    std::vector<KernelBlock> layers;
    for (size_t i = 0; i + 1 < mirror.layerStarts.size(); ++i)
        layers.push_back({products[mirror.layerStarts[i]], products[mirror.layerStarts[i + 1]]});
    const size_t lastStart = mirror.layerStarts.back();
    layers.push_back({products[lastStart], products.back() + products[lastStart] - products[lastStart - 1]});
    return layers;
}

} // namespace

std::vector<KernelBlock> readBackwardPass(StepKernels& kernels, KernelBlock block, const ForwardPass& forward) {
    const Places products = productsIn(kernels, block, true);
    const size_t heads = productsIn(kernels, {forward.layers.back().last, forward.whole.last}).size();
    const auto isBare = [&](KernelBlock layer) { return productsIn(kernels, layer).empty(); };
    const bool canMirror = std::none_of(forward.layers.begin(), forward.layers.end(), isBare);
    for (const auto& [recomputing, feedsEmbedding] :
         {std::pair(Recomputing::Nothing, true), std::pair(Recomputing::AllButLast, true),
          std::pair(Recomputing::Whole, true), std::pair(Recomputing::Nothing, false)}) {
        const Mirror mirror = mirrorOf(kernels, forward, recomputing, feedsEmbedding);
        // A head that is fused with its loss has made its gradients already.
        const size_t spare = products.size() - mirror.roles.size();
        if (!canMirror || mirror.roles.size() > products.size() || (spare != 2 * heads && spare != 0))
            continue;
        const std::span<const size_t> inLayers = std::span(products).subspan(spare);
        if (!agreesWithAttention(kernels, inLayers, mirror))
            continue;
        assignProducts(kernels, std::span(products).first(spare), Role::LmHead);
        assignRest(kernels, {block.first, spare > 0 ? products.front() : block.first}, Role::Loss);
        std::vector<KernelBlock> layers = assignMirror(kernels, inLayers, mirror);
        layers.back().last = std::min(layers.back().last, block.last);
        assignRest(kernels, {layers.back().last, block.last}, Role::Embedding);
        return layers;
    }
    for (const size_t product : products) {
        if (kernels[product].role == Role::Other)
            assignProducts(kernels, {&product, 1}, Role::Backward);
    }
    return {};
}

} // namespace nsx
