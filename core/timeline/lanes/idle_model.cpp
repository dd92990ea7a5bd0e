#include "core/timeline/lanes/idle_model.h"

#include "core/base/format.h"

namespace nsx {

IdleModel::IdleModel(const Timeline& timeline, RankId rank)
    : TrackModel(timeline, {.rank = rank},
                 {.isFaint = true, .isNamed = false, .counted = TrackStyle::ByPartOnly, .exportSuffix = " (idle)"}),
      m_rank(rank) {
    // Shorter ones are as many as the kernels.
    constexpr Nanos kShortest = 40 * kMicrosecond;
    const Account& account = m_run.accounts[rank];
    Span gap;
    const auto closeGap = [&] {
        if (gap.length() >= kShortest) {
            const Part cause = account.ledger.budget(gap).largest(isIdle).front();
            Stall longest;
            forEachStall(account.stalls, {gap}, [&](const Stall& stall, Span) {
                if (stall.cause == cause && stall.span.length() > longest.span.length())
                    longest = stall;
            });
            const bool isPause = 2 * overlapWith(m_run.steps.pauses, gap) > gap.length();
            m_gaps.append(gap, longest.range);
            m_causes.append(isPause ? Part::Unknown : cause);
        }
        gap = {};
    };
    account.ledger.forEach(m_run.trace.gpuExtent, [&](Span piece, Part part) {
        if (isIdle(part))
            gap = gap.empty() ? piece : gap.unitedWith(piece);
        else
            closeGap();
    });
    closeGap();
}

QString IdleModel::label(EventId event) const {
    const Span gap = m_gaps.span(event);
    const Part cause = m_causes[event];
    const QString range = TrackModel::label(event);
    if (2 * overlapWith(m_run.steps.pauses, gap) > gap.length())
        return Message::tr("pause: nothing to do").translated();
    QString title = translated(partTitle(cause)).toLower();
    if (range.isEmpty())
        return title;
    return (cause == Part::Host ? Message::tr("idle: the host is in %1").with(range)
                                : Message::tr("%1 in %2").with(title, range))
        .translated();
}

void IdleModel::addDetails(EventId event, EventDetails& details) const {
    const Budget budget = m_run.ledger(m_rank).budget(m_gaps.span(event));
    for (const Part cause : budget.largest(isIdle))
        details.facts.push_back({partTitle(cause), formatDuration(double(budget[cause]))});
}

} // namespace nsx
