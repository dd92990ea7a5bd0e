#include "core/findings/opportunities/survey.h"

namespace nsx {
namespace {

/// Finds the runs of kernels that each read and write whole tensors, and do next to no arithmetic.
class Chains {
public:
    explicit Chains(Survey& survey)
        : m_survey(survey), m_elementwise(survey.emptyWork()), m_optimizer(survey.emptyWork()) {
        const KernelSequence& kernels = survey.kernels();
        size_t first = 0;
        for (size_t position = 0; position <= kernels.size(); ++position) {
            const bool isLink = position < kernels.size() && isFusable(position);
            if (isLink && position > first && continuesChain(position))
                continue;
            take(first, position);
            first = isLink ? position : position + 1;
        }
    }

    const Work& elementwise() const { return m_elementwise; }
    const Work& optimizer() const { return m_optimizer; }

private:
    bool isFusable(size_t position) {
        // What a compiler or a library has fused already.
        static const QRegularExpression fused(R"((?i)\Atriton_|fus(ed|ion)|(Adam|SGD|LAMB)\w*Functor|_and_mul)");
        const Part category = m_survey.category(position);
        return (category == Part::Elementwise || category == Part::Activation || category == Part::Optimizer) &&
               !m_survey.isTaken(position) && !m_survey.isNamed(position, fused, m_fusedNames);
    }

    bool continuesChain(size_t position) const {
        const KernelSequence& kernels = m_survey.kernels();
        const Operations& ops = kernels.opsOf(position);
        return ops.stream[kernels[position].op] == ops.stream[kernels[position - 1].op] &&
               (kernels[position].hint == Hint::Backward) == (kernels[position - 1].hint == Hint::Backward);
    }

    /// Adam takes a square root for each parameter, or for each list of them.
    bool isOptimizer(size_t first, size_t last) {
        static const QRegularExpression root("(?<![a-z])sqrt|Sqrt");
        size_t roots = 0;
        bool hasUpdate = false;
        for (size_t position = first; position < last; ++position) {
            roots += m_survey.isNamed(position, root, m_rootNames) ? 1 : 0;
            hasUpdate |= m_survey.kernels()[position].hint == Hint::Update;
        }
        return roots >= (hasUpdate ? 1 : thresholds::kFewestParameters);
    }

    void take(size_t first, size_t last) {
        if (last < first + thresholds::kShortestChain)
            return;
        Nanos all = 0;
        Nanos longest = 0;
        for (size_t position = first; position < last; ++position) {
            all += m_survey.kernels().span(position).length();
            longest = std::max(longest, m_survey.kernels().span(position).length());
        }
        const double gainShare = 1 - std::max(thresholds::kFusedRest, ratio(double(longest), double(all)));
        m_survey.takeChain(m_survey.inquiry().isTraining() && isOptimizer(first, last) ? m_optimizer : m_elementwise,
                           first, last, all, gainShare);
    }

    Survey& m_survey;
    Work m_elementwise;
    Work m_optimizer;
    Groups<std::optional<bool>> m_fusedNames;
    Groups<std::optional<bool>> m_rootNames;
};

} // namespace

void findFusion(Survey& survey, Opportunities& opportunities) {
    const Chains chains(survey);
    if (auto found = survey.open("fusion", chains.optimizer(), "An optimizer that is not fused takes", "a fused one")) {
        found->subject = categoryKey(Part::Optimizer);
        found->title = "The optimizer is not fused";
        found->addEvidence("It goes over the parameters once for each operation of its formula, where once would do.");
        found->advice
            << "Pass `fused=True` to `torch.optim.AdamW`; in transformers, set `optim=\"adamw_torch_fused\"`.";
        opportunities.push_back(std::move(*found));
    }
    if (auto found = survey.open("fusion", chains.elementwise(), "Chains of elementwise kernels take", "fusing them")) {
        found->subject = categoryKey(Part::Elementwise);
        found->title = "Chains of elementwise kernels could be fused";
        found->addEvidence(
            "Each kernel of a chain reads and writes its tensors in memory. Fused, a chain would take about "
            "as long as its longest kernel.");
        found->advice << "Compile the model (`torch.compile`), or use fused kernels for its norms, rotary embeddings "
                         "and activations.";
        survey.inquiry().adviseForEngine(*found, "fusion");
        opportunities.push_back(std::move(*found));
    }
}

} // namespace nsx
