#include "core/analysis/layers/step_layout.h"

#include "core/analysis/layers/backward_pass.h"
#include "core/analysis/layers/repeating_block.h"
#include "core/analysis/passes/pass_cuts.h"
#include "core/analysis/run.h"
#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

class StepReader {
public:
    StepReader(const Run& run, RankId rank, const RankLayers::Use& use, KernelSigns& signs)
        : m_calls(run.collectives.calls[rank]), m_firstOp(use.first),
          m_sequence(run.trace, run.traits, rank, use.first, use.last), m_kernels(readKernels(m_sequence, signs)),
          m_backbone(m_sequence) {}

    Layout read(std::span<Role> roles) {
        const std::vector<KernelBlock> passes = splitPasses();
        // A draft model's passes are shallower, and its products are not the model's.
        size_t deepest = 0;
        for (const KernelBlock pass : passes)
            deepest = std::max(deepest, beatsIn(pass).size());
        for (const KernelBlock pass : passes) {
            const bool isModel = beatsIn(pass).size() == deepest;
            if (isModel)
                readPass(pass);
            for (size_t place = pass.first; !isModel && place < pass.last; ++place)
                m_kernels[place].role = isProduct(m_kernels[place].role) ? Role::Other : m_kernels[place].role;
        }
        if (!m_layout.hasRoles)
            return std::move(m_layout);
        assignOptimizer();
        for (size_t place = 0; place < m_kernels.size(); ++place) {
            const StepKernel& kernel = m_kernels[place];
            roles[offsetOf(place)] = kernel.role;
            m_layout.products[kernel.role] += kernel.isProduct() ? 1 : 0;
            m_layout.forwardProducts[kernel.role] += kernel.isProduct() && !kernel.isBackward ? 1 : 0;
        }
        return std::move(m_layout);
    }

private:
    Index offsetOf(size_t place) const { return m_sequence[place].op - m_firstOp; }

    std::optional<CommOp> commOpAt(size_t place) const {
        return m_kernels[place].role == Role::Comm ? std::optional(m_calls.find(m_sequence[place].op)->kind)
                                                   : std::nullopt;
    }

    std::optional<size_t> findCollective(KernelBlock block, std::initializer_list<CommOp> kinds) const {
        for (size_t place = block.first; place < block.last; ++place) {
            if (const std::optional<CommOp> kind = commOpAt(place);
                kind && std::count(kinds.begin(), kinds.end(), *kind))
                return place;
        }
        return std::nullopt;
    }

    /// The forward attention kernels.
    Places beatsIn(KernelBlock block) const {
        Places beats;
        for (size_t i = m_backbone.firstFrom(block.first); i < m_backbone.size() && m_backbone.beat(i) < block.last;
             ++i) {
            if (const Hint hint = m_kernels[m_backbone.beat(i)].hint;
                m_backbone.isOfAttention() && (hint == Hint::Attention || hint == Hint::Softmax))
                beats.push_back(m_backbone.beat(i));
        }
        return beats;
    }

    /// A pipeline's stage has no head to end its passes, but sends their results on.
    std::vector<size_t> handOvers() const {
        std::vector<size_t> starts;
        for (size_t gap = 1; gap < m_backbone.size(); ++gap) {
            if (const auto send =
                    findCollective({m_backbone.gapStart(gap), m_backbone.gapEnd(gap)}, {CommOp::SendRecv}))
                starts.push_back(*send + 1);
        }
        // Ring attention and experts send in every layer.
        return 2 * starts.size() < m_backbone.size() ? starts : std::vector<size_t>();
    }

    std::vector<KernelBlock> splitPasses() const {
        std::vector<size_t> starts;
        if (const Passes passes = findPasses(m_backbone); passes.isSure && passes.list.size() > 1) {
            std::vector<PassGroup> groups(passes.list.size());
            std::transform(passes.list.begin(), passes.list.end(), groups.begin(),
                           [](Stretch stretch) { return PassGroup{stretch}; });
            const std::vector<PassKernels> cuts = cutPasses(m_backbone, groups);
            for (size_t i = 1; i < cuts.size(); ++i)
                starts.push_back(cuts[i].first);
        }
        if (std::vector<size_t> sends = handOvers(); sends.size() > starts.size())
            starts = std::move(sends);
        std::vector<KernelBlock> blocks = {{0, m_kernels.size()}};
        for (const size_t start : starts)
            blocks.push_back({start, std::exchange(blocks.back().last, start)});
        return blocks;
    }

    void readPass(KernelBlock pass) {
        const Places beats = beatsIn(pass);
        KernelBlock forward = {pass.first, beats.empty() ? pass.first : beats.back()};
        while (forward.last < pass.last && !m_kernels[forward.last].isBackward)
            ++forward.last;
        KernelBlock backward = {forward.last, pass.last};
        while (backward.last > backward.first && !m_kernels[backward.last - 1].isBackward)
            --backward.last;

        const std::optional<ForwardPass> transformer = readTransformer(m_kernels, forward, beats);
        const std::vector<KernelBlock> layers = transformer        ? transformer->layers
                                                : beats.size() > 1 ? blocksAround(m_kernels, forward, beats)
                                                                   : repeatingBlocks(m_kernels, forward);
        addLayers(layers, false);
        m_layout.depth = std::max(m_layout.depth, Index(layers.size()));
        m_layout.passes += layers.empty() ? 0 : 1;
        if (!transformer)
            return;
        m_layout.hasRoles = true;
        countUses(*transformer);
        if (backward.size() > 0)
            addLayers(readBackwardPass(m_kernels, backward, *transformer), true);
    }

    void addLayers(const std::vector<KernelBlock>& layers, bool isBackward) {
        for (size_t i = 0; i < layers.size(); ++i) {
            m_layout.layers.push_back({offsetOf(layers[i].first), offsetOf(layers[i].last - 1) + 1,
                                       Index(isBackward ? layers.size() - 1 - i : i), isBackward});
        }
    }

    void countUses(const ForwardPass& pass) {
        const KernelBlock closing = {pass.layers.back().last, pass.whole.last};
        std::vector<KernelBlock> blocks = pass.layers;
        blocks.push_back(closing);
        for (const KernelBlock block : blocks) {
            ByRole<bool> occurs;
            for (size_t place = block.first; place < block.last; ++place)
                m_layout.uses[m_kernels[place].role] += std::exchange(occurs[m_kernels[place].role], true) ? 0 : 1;
        }
        // Where only the experts' results are summed, each rank attends for requests of its own, with whole weights.
        const auto sumIn = [&](KernelBlock layer) {
            return findCollective(layer, {CommOp::AllReduce, CommOp::ReduceScatter});
        };
        const auto beforeExperts = [&](KernelBlock layer) {
            KernelBlock before = {layer.first, layer.first};
            while (before.last < layer.last && m_kernels[before.last].role != Role::Moe)
                ++before.last;
            return before;
        };
        const KernelBlock last = pass.layers.back();
        if (const std::optional<size_t> sum = sumIn(beforeExperts(last)); sum && sumIn(pass.layers.front()))
            m_layout.summing = offsetOf(*sum);
        m_layout.exchangesTokens =
            findCollective(last, {CommOp::AllToAll, CommOp::SendRecv}) || (!m_layout.summing && sumIn(last));
        const Places heads = productsIn(m_kernels, closing);
        m_layout.gathersAfterHead =
            !heads.empty() && holdsAny(m_kernels, {heads.front(), closing.last},
                                       [](const StepKernel& kernel) { return kernel.role == Role::Comm; });
    }

    /// An optimizer that is not fused has plain kernels, many for each layer, which follow the last backward pass.
    void assignOptimizer() {
        KernelBlock rest = {m_kernels.size(), m_kernels.size()};
        while (rest.first > 0 && !m_kernels[rest.first - 1].isBackward)
            --rest.first;
        const auto updates = [](const StepKernel& kernel) { return kernel.hint == Hint::Update; };
        if (rest.first > 0 && productsIn(m_kernels, rest).empty() &&
            (holdsAny(m_kernels, rest, updates) || rest.size() >= thresholds::kFewestParameters * m_layout.depth))
            assignRest(m_kernels, rest, Role::Optimizer);
    }

    const CommCalls& m_calls;
    EventId m_firstOp;
    KernelSequence m_sequence;
    StepKernels m_kernels;
    Backbone m_backbone;
    Layout m_layout;
};

} // namespace

Layout layOutStep(const Run& run, RankId rank, const RankLayers::Use& use, KernelSigns& signs, std::span<Role> roles) {
    return StepReader(run, rank, use, signs).read(roles);
}

} // namespace nsx
