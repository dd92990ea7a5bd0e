#include "core/findings/opportunities/survey.h"

#include "core/analysis/names/short_names.h"

namespace nsx {
namespace {

RankId busiestRank(const Analysis& analysis) {
    const std::vector<RankId>& workers = analysis.run->workers;
    return *std::max_element(workers.begin(), workers.end(), [&](RankId a, RankId b) {
        return analysis.budgets[a].compute() < analysis.budgets[b].compute();
    });
}

} // namespace

Survey::Survey(const Analysis& analysis)
    : m_inquiry(analysis, {busiestRank(analysis)}),
      m_kernels(analysis.trace(), analysis.run->traits, m_inquiry.ranks()), m_isTaken(m_kernels.size()) {}

bool Survey::isNamed(size_t position, const QRegularExpression& expression,
                     Groups<std::optional<bool>>& verdicts) const {
    std::optional<bool>& verdict = verdicts[m_kernels[position].name];
    if (!verdict)
        verdict = run().trace.names.text(m_kernels[position].name).contains(expression);
    return *verdict;
}

void Survey::take(Work& work, size_t position, double gainShare) {
    const RankId rank = m_inquiry.ranks().front();
    const double share = m_isTaken[position] ? 0 : gainShare;
    m_isTaken[position] = true;
    forEachOverlap(m_inquiry.spans(rank), m_kernels.span(position), [&](Span piece) {
        m_inquiry.charge(work.time, rank, piece);
        m_inquiry.charge(work.gain, rank, {piece.start, piece.start + std::llround(double(piece.length()) * share)});
        work.byName[m_kernels[position].name] += piece.length();
        work.gainByCategory[size_t(category(position))] += double(piece.length()) * share;
    });
}

void Survey::takeChain(Work& work, size_t first, size_t last, double gainShare) {
    const RankId rank = m_inquiry.ranks().front();
    const Span all = m_kernels.span(first).unitedWith(m_kernels.span(last - 1));
    Nanos time = 0;
    for (size_t position = first; position < last; ++position)
        time += m_kernels.span(position).length();
    if (time > all.length() || !m_inquiry.isUndivided(rank, all)) {
        for (size_t position = first; position < last; ++position)
            take(work, position, gainShare);
        return;
    }
    // Most of an eager model's kernels are in chains, and one charge for each is most of the survey's cost.
    m_inquiry.charge(work.time, rank, {all.start, all.start + time});
    m_inquiry.charge(work.gain, rank, {all.start, all.start + std::llround(double(time) * gainShare)});
    for (size_t position = first; position < last; ++position) {
        m_isTaken[position] = true;
        work.byName[m_kernels[position].name] += m_kernels.span(position).length();
        work.gainByCategory[size_t(category(position))] += double(m_kernels.span(position).length()) * gainShare;
    }
}

std::optional<Opportunity> Survey::open(const char* kind, const Work& work, const char* what, const char* change,
                                        Edits edits) const {
    if (!m_inquiry.matters(work.gain.total))
        return std::nullopt;
    Opportunity opportunity = {m_inquiry.open(kind, work.gain)};
    opportunity.work = m_inquiry.costIn(work.time, opportunity.cost.kind);
    const QString top =
        run().trace.names.text(NameId(work.byName.largest([](Nanos time) { return time; }, 1).front()->key));
    opportunity.events.by = EventFilter::Name;
    opportunity.events.text = top;
    const bool isByCategory = edits.empty();
    for (const Part part : kParts) {
        if (const double gain = work.gainByCategory[size_t(part)];
            isByCategory && thresholds::kNoticeableOneIn * gain > work.gain.total)
            edits.push_back(Edit::scale(categoryKey(part), 1 - ratio(gain, double(m_inquiry.budget()[part]))));
    }
    m_inquiry.predictFix(opportunity, edits);
    opportunity.headline = {"%1 %2.", what, opportunity.work.phrase()};
    opportunity.outlook = {"At the very best, %1 would take %2.", change, opportunity.improvement()};
    opportunity.addEvidence("Over all that is analysed, the largest of these kernels is %1.",
                            figure::Name{shortKernelName(top)});
    return opportunity;
}

} // namespace nsx
