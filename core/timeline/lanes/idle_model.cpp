#include "core/timeline/lanes/idle_model.h"

#include "core/analysis/host_code/culprits.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"

namespace nsx {

namespace {

/// What holds less of a gap does not explain all of it.
constexpr double kWholeShare = 0.85;

} // namespace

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
            Nanos elsewhere = 0;
            forEachStall(account.stalls, {gap}, [&](const Stall& stall, Span piece) {
                const bool isOther = m_run.traits.family(stall.range) != m_run.traits.family(longest.range);
                elsewhere += stall.cause == cause && isOther ? piece.length() : 0;
            });
            m_isShared.push_back(double(elsewhere) > (1 - kWholeShare) * double(gap.length()));
            noteHostState(gap, cause);
            m_gaps.append(gap, longest.range);
            m_causes.append(isPause(gap) ? Part::Unknown : cause);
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

void IdleModel::noteHostState(Span gap, Part cause) {
    if (gap.length() < thresholds::kDispatchTime || (cause != Part::Host && cause != Part::Load))
        return;
    std::optional<StackProfile> profile;
    Nanos gilWait = 0;
    forEachStall(m_run.accounts[m_rank].stalls, {gap}, [&](const Stall& stall, Span piece) {
        gilWait += m_run.hostCode.gilWaitIn(stall.thread, piece);
        if (!m_trace.stacks.empty())
            (profile ? *profile : profile.emplace(m_run)).add(stall.thread, piece);
    });
    // A gap of four samples is named by two.
    constexpr double kLeastShare = 0.4;
    HostState state = {.waitsForGil = 2 * gilWait > gap.length()};
    if (profile) {
        const Groups<Charge> charges = profile->charges();
        state.function = mainFunction(m_run, charges, kLeastShare * double(gap.length()));
        state.isShared = mainFunction(m_run, charges, kWholeShare * double(gap.length())) != state.function;
        state.activity = mainActivity(m_run, charges, double(gap.length())).first;
    }
    if (state.function != 0 || state.waitsForGil)
        m_states[m_gaps.size()] = state;
}

QString IdleModel::label(EventId event) const {
    const Span gap = m_gaps.span(event);
    const Part cause = m_causes[event];
    const HostState state = m_states.find(event) ? *m_states.find(event) : HostState();
    const QString function = printable(m_run.hostCode.functions[state.function].name);
    QString range = TrackModel::label(event);
    if (isPause(gap))
        return Message::tr("pause: nothing to do").translated();
    if (state.waitsForGil)
        return (function.isEmpty() ? Message::tr("idle: waiting for the GIL")
                                   : Message::tr("idle: %1 holds the GIL").with(function))
            .translated();
    if (!function.isEmpty() && state.activity != Activity::None)
        return Message::tr("idle: %1 in %2").with(translated(activityNoun(state.activity)), function).translated();
    if (!function.isEmpty() && function != range)
        range = range.isEmpty() || m_run.steps.isLabel(m_run.traits.family(m_gaps.name[event]))
                    ? function
                    : range + " › " + function;
    QString title = translated(partTitle(cause)).toLower();
    if (range.isEmpty())
        return title;
    const bool isShared = function.isEmpty() ? m_isShared[event] : state.isShared;
    return (cause == Part::Host ? (isShared ? Message::tr("idle: the host is in %1, among others")
                                            : Message::tr("idle: the host is in %1"))
                                      .with(range)
                                : Message::tr("%1 in %2").with(title, range))
        .translated();
}

QString IdleModel::shortLabel(EventId event) const {
    const HostState* state = m_states.find(event);
    if (!state || isPause(m_gaps.span(event)))
        return {};
    return state->waitsForGil ? "GIL" : printable(m_run.hostCode.functions[state->function].name);
}

void IdleModel::addDetails(EventId event, EventDetails& details) const {
    const Budget budget = m_run.ledger(m_rank).budget(m_gaps.span(event));
    for (const Part cause : budget.largest(isIdle))
        details.facts.push_back({partTitle(cause), formatDuration(double(budget[cause]))});
}

} // namespace nsx
