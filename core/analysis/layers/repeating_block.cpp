#include "core/analysis/layers/repeating_block.h"

#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

/// The longest stretch around `seed` in which each kernel is the same as the one `period` places on.
KernelBlock periodicAround(const StepKernels& kernels, KernelBlock within, size_t seed, size_t period) {
    const auto repeats = [&](size_t place) { return kernels[place].symbol == kernels[place + period].symbol; };
    KernelBlock block = {seed, seed};
    while (block.first > within.first && repeats(block.first - 1))
        --block.first;
    while (block.last + period < within.last && repeats(block.last))
        ++block.last;
    return {block.first, block.last + period};
}

} // namespace

std::vector<KernelBlock> blocksAround(const StepKernels& kernels, KernelBlock within, const Places& beats) {
    if (beats.size() < 2)
        return {};
    // A layer begins with as much as precedes both the first beat and the second.
    size_t lead = 0;
    while (beats[0] - lead > within.first && beats[1] - lead > beats[0] + 1 &&
           kernels[beats[0] - lead - 1].symbol == kernels[beats[1] - lead - 1].symbol)
        ++lead;
    std::vector<KernelBlock> blocks;
    size_t start = beats[0] - lead;
    for (size_t i = 1; i < beats.size(); ++i) {
        const size_t next = std::max(beats[i - 1] + 1, beats[i] - lead);
        blocks.push_back({std::exchange(start, next), next});
    }
    blocks.push_back({start, std::clamp(start + blocks.back().size(), beats.back() + 1, within.last)});

    // A loop inside a layer, over a context's chunks or a prompt's tokens, has beats too.
    const auto isSame = [&](const StepKernel& a, const StepKernel& b) { return a.name == b.name; };
    const auto kernelsOf = [&](KernelBlock block) { return std::span(kernels).subspan(block.first, block.size()); };
    size_t repeated = 0;
    size_t covered = 0;
    for (size_t i = 1; i < blocks.size(); ++i) {
        const auto isLike = [&](KernelBlock earlier) {
            return std::ranges::equal(kernelsOf(earlier), kernelsOf(blocks[i]), isSame);
        };
        const auto recent = std::span(blocks).first(i).last(std::min(i, thresholds::kLargestLayerGroup));
        repeated += std::any_of(recent.begin(), recent.end(), isLike) ? 1 : 0;
    }
    for (const KernelBlock block : blocks)
        covered += block.size();
    return 2 * repeated >= blocks.size() && 2 * covered > within.size() ? blocks : std::vector<KernelBlock>();
}

std::vector<KernelBlock> repeatingBlocks(const StepKernels& kernels, KernelBlock within) {
    // A block seldom has the same product more often than this.
    constexpr int kMostTries = 16;
    const Places products = productsIn(kernels, within);
    if (products.size() < thresholds::kFewestRepeats)
        return {};
    const size_t middle = (products.size() - 1) / 2;
    const size_t seed = products[middle];
    int tries = 0;
    for (size_t i = middle + 1; i < products.size() && tries < kMostTries; ++i) {
        if (kernels[products[i]].symbol != kernels[seed].symbol)
            continue;
        ++tries;
        const size_t period = products[i] - seed;
        const KernelBlock stretch = periodicAround(kernels, within, seed, period);
        const size_t repeats = stretch.size() / period;
        if (repeats < thresholds::kFewestRepeats || 2 * repeats * period <= within.size())
            continue;
        std::vector<KernelBlock> blocks;
        for (size_t repeat = 0; period > 1 && repeat < repeats; ++repeat)
            blocks.push_back({stretch.first + repeat * period, stretch.first + (repeat + 1) * period});
        return blocks;
    }
    return {};
}

} // namespace nsx
