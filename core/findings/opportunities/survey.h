#pragma once

#include "core/analysis/passes/kernel_sequence.h"
#include "core/findings/inquiry.h"

namespace nsx {

/// Kernels of one kind that could be cheaper.
struct Work {
    Loss time;
    Loss gain; ///< At the very best.
    struct OfName {
        Nanos time = 0;
        double gain = 0;
    };
    Groups<OfName> byName;
};

/// The kernels of the rank that computes most, which stands for all. The rules for opportunities take them in turn.
class Survey {
public:
    /// The analysis must have a worker.
    explicit Survey(const Analysis& analysis);

    const Inquiry& inquiry() const { return m_inquiry; }
    const Run& run() const { return m_inquiry.run(); }
    const KernelSequence& kernels() const { return m_kernels; }
    Part category(size_t position) const { return run().traits.category(m_kernels.name(position)); }
    /// Whether the kernel's name matches. Each name is tried once, so `verdicts` must be kept for one expression.
    Q_ALWAYS_INLINE bool isNamed(size_t position, const QRegularExpression& expression,
                                 Groups<std::optional<bool>>& verdicts) const {
        std::optional<bool>& verdict = verdicts[m_kernels.name(position)];
        if (!verdict) [[unlikely]]
            verdict = matches(position, expression);
        return *verdict;
    }
    bool isTaken(size_t position) const { return m_isTaken[position]; }

    Work emptyWork() const { return {m_inquiry.emptyLoss(), m_inquiry.emptyLoss()}; }
    /// Adds the kernel, of whose time `gainShare` could go. No kernel's gain counts twice.
    void take(Work& work, size_t position, double gainShare);
    /// The same for the kernels from `first` until `last`, which share a stream, have not been taken, and take `time`.
    void takeChain(Work& work, size_t first, size_t last, Nanos time, double gainShare);
    /// With its figures, its first evidence, and the words of the verdict, in which `what` names the work and `change`
    /// the remedy. Nothing where the gain does not matter. Its edits by default scale each category by its gain.
    std::optional<Opportunity> open(const char* kind, const Work& work, const char* what, const char* change,
                                    Edits edits = {}) const;

private:
    bool matches(size_t position, const QRegularExpression& expression) const;

    Inquiry m_inquiry;
    KernelSequence m_kernels;
    std::vector<bool> m_isTaken;
};

/// What each file defines, as `findNAME`.
using OpportunityRule = void(Survey& survey, Opportunities& opportunities);
/// Made from the list in `core/findings/CMakeLists.txt`.
std::span<OpportunityRule* const> opportunityRules();

} // namespace nsx
