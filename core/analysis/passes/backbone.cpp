#include "core/analysis/passes/backbone.h"

#include "core/analysis/thresholds.h"

namespace nsx {

template <typename Predicate>
void Backbone::findAll(const Predicate& isBeat) {
    m_beats.clear();
    for (size_t position = 0; position < m_sequence.size(); ++position) {
        if (m_sequence[position].isOnLead && isBeat(m_sequence[position].hint))
            m_beats.push_back(Index(position));
    }
}

Backbone::Backbone(const KernelSequence& sequence) : m_sequence(sequence) {
    findAttention();
    m_isOfAttention = size() >= 2;
    if (m_isOfAttention) {
        // A whole graph may hold a layer or a pass.
        Nanos inGraphs = 0;
        for (size_t position = 0; position < sequence.size(); ++position)
            inGraphs += sequence[position].hint == Hint::Graph ? sequence.span(position).length() : 0;
        Nanos all = 0;
        for (size_t position = 0; inGraphs > 0 && position < sequence.size(); ++position)
            all += sequence.span(position).length();
        m_isOfLayers = inGraphs <= all / thresholds::kGraphStepsOneIn;
        return;
    }
    findAll([](Hint hint) { return hint == Hint::Matmul || hint == Hint::Graph; });
    if (size() < 2)
        findAll([](Hint hint) { return hint != Hint::Backward; });
}

/// A router's softmax, a loss's and a sampler's are followed by something else than the product with the values.
bool Backbone::isUnfusedAttention(size_t softmax) const {
    constexpr size_t kReach = 32;
    for (size_t position = softmax + 1; position < std::min(m_sequence.size(), softmax + kReach); ++position) {
        const KernelSequence::Kernel& kernel = m_sequence[position];
        if (kernel.isOnLead && kernel.hint != Hint::None && kernel.hint != Hint::Fill && kernel.hint != Hint::Softmax)
            return kernel.hint == Hint::Matmul;
    }
    return false;
}

void Backbone::findAttention() {
    // Attention that is not fused has two matrix products of its own, and a layer has more than its attention's.
    constexpr int kMatmulsAroundSoftmax = 3;
    int matmuls = kMatmulsAroundSoftmax;
    for (size_t position = 0; position < m_sequence.size(); ++position) {
        const KernelSequence::Kernel& kernel = m_sequence[position];
        if (!kernel.isOnLead)
            continue;
        const bool isBeat =
            kernel.hint == Hint::Graph || (kernel.hint == Hint::Attention && matmuls > 0) ||
            (kernel.hint == Hint::Softmax && matmuls >= kMatmulsAroundSoftmax && isUnfusedAttention(position));
        if (isBeat)
            m_beats.push_back(Index(position));
        if (kernel.hint == Hint::Matmul || kernel.hint == Hint::Graph)
            matmuls = std::min(matmuls + 1, kMatmulsAroundSoftmax);
        else if (kernel.hint == Hint::Attention || (kernel.hint == Hint::Softmax && matmuls < kMatmulsAroundSoftmax) ||
                 isBeat)
            matmuls = 0;
    }
}

bool Backbone::gapHolds(size_t gap, Hint hint) const {
    for (size_t position = gapStart(gap); position < gapEnd(gap); ++position) {
        if (m_sequence[position].hint == hint && m_sequence[position].isInStep)
            return true;
    }
    return false;
}

} // namespace nsx
