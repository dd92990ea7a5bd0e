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

void addToName(Work& work, NameId name, Nanos time, double gainShare) {
    Work::OfName& sum = work.byName[name];
    sum.time += time;
    sum.gain += double(time) * gainShare;
}

} // namespace

Survey::Survey(const Analysis& analysis)
    : m_inquiry(analysis, {busiestRank(analysis)}),
      m_kernels(analysis.trace(), analysis.run->traits, m_inquiry.ranks()), m_isTaken(m_kernels.size()) {}

bool Survey::matches(size_t position, const QRegularExpression& expression) const {
    return run().trace.names.text(m_kernels.name(position)).contains(expression);
}

void Survey::take(Work& work, size_t position, double gainShare) {
    const RankId rank = m_inquiry.ranks().front();
    const double share = m_isTaken[position] ? 0 : gainShare;
    m_isTaken[position] = true;
    forEachOverlap(m_inquiry.spans(rank), m_kernels.span(position), [&](Span piece) {
        m_inquiry.charge(work.time, rank, piece);
        m_inquiry.charge(work.gain, rank, {piece.start, piece.start + std::llround(double(piece.length()) * share)});
        addToName(work, m_kernels.name(position), piece.length(), share);
    });
}

void Survey::takeChain(Work& work, size_t first, size_t last, Nanos time, double gainShare) {
    const RankId rank = m_inquiry.ranks().front();
    const Span all = m_kernels.span(first).unitedWith(m_kernels.span(last - 1));
    if (time > all.length() || !m_inquiry.isUndivided(rank, all)) {
        for (size_t position = first; position < last; ++position)
            take(work, position, gainShare);
        return;
    }
    // Most of an eager model's kernels are in chains, and one charge for each is most of the survey's cost.
    m_inquiry.charge(work.time, rank, {all.start, all.start + time});
    m_inquiry.charge(work.gain, rank, {all.start, all.start + std::llround(double(time) * gainShare)});
    std::fill_n(m_isTaken.begin() + ptrdiff_t(first), last - first, true);
    for (size_t position = first; position < last; ++position)
        addToName(work, m_kernels.name(position), m_kernels.span(position).length(), gainShare);
}

std::optional<Opportunity> Survey::open(const char* kind, const Work& work, const char* what, const char* change,
                                        Edits edits) const {
    if (!m_inquiry.matters(work.gain.total))
        return std::nullopt;
    Opportunity opportunity = {m_inquiry.open(kind, work.gain)};
    opportunity.work = m_inquiry.costIn(work.time, opportunity.cost.kind);
    const QString top =
        run().trace.names.text(NameId(work.byName.largest(std::mem_fn(&Work::OfName::time), 1).front()->key));
    opportunity.events.by = EventFilter::Name;
    opportunity.events.text = top;
    std::array<double, kPartCount> gainByCategory{};
    for (const auto& [name, sum] : work.byName)
        gainByCategory[size_t(run().traits.category(NameId(name)))] += sum.gain;
    const bool isByCategory = edits.empty();
    for (const Part part : kParts) {
        if (const double gain = gainByCategory[size_t(part)];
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
