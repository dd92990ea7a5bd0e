#include "core/analysis/replay/graph/bursts.h"

#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"
#include "core/base/containers/search.h"
#include "core/base/format.h"

namespace nsx {

namespace {

double spreadOf(const std::vector<double>& values) {
    const double median = medianOf(values);
    double sum = 0;
    for (const double value : values)
        sum += std::abs(value - median);
    return ratio(sum, double(values.size()));
}

} // namespace

Bursts::Bursts(const GraphDraft& draft) : m_draft(draft) {
    list();
    bool hasWaitingRanges = false;
    for (ThreadId thread; thread < draft.threads.size(); ++thread)
        hasWaitingRanges |= findWaitingRanges(thread);
    if (hasWaitingRanges)
        list();
}

void Bursts::list() {
    m_bursts.assign(m_draft.threads.size(), {});
    m_signalCounts.assign(m_draft.threads.size(), 0);
    m_signals.clear();
    for (ThreadId thread; thread < m_bursts.size(); ++thread)
        listOf(thread);
    const auto keyOf = [](const Signal& signal) { return std::pair(signal.time, signal.thread); };
    std::stable_sort(m_signals.begin(), m_signals.end(), [&](auto& a, auto& b) { return keyOf(a) < keyOf(b); });
    for (size_t i = 0; i < m_signals.size(); ++i)
        m_signalCounts[m_signals[i].thread] += i == 0 || keyOf(m_signals[i - 1]) != keyOf(m_signals[i]) ? 1 : 0;
}

bool Bursts::isWork(ThreadId thread, EventId range) const {
    static const QRegularExpression waits(R"((?i)wait|recv|dequeue|queue\W?get|future|(?<![a-z])join)");
    const Run& run = m_draft.run;
    const Ranges& ranges = run.trace.threads[thread].ranges;
    const bool hasChild = range.next() < ranges.size() && ranges.parent[range.next()] == range;
    if (hasChild || 2 * ranges.duration(range) > m_draft.hostSpan.length())
        return false;
    const FamilyId family = run.traits.family(ranges.name[range]);
    std::optional<bool>& isNamedSo = m_isNamedAsWork[family];
    if (!isNamedSo) {
        const QString name = run.traits.families().text(family);
        isNamedSo = !run.steps.isLabel(family) && !Engines::builtIn().meansWaiting(name) && !name.contains(waits);
    }
    return *isNamedSo && (m_waitingRanges.empty() || !m_waitingRanges.find(pairKey(thread, family)));
}

void Bursts::listOf(ThreadId thread) {
    const GraphDraft::OfThread& own = m_draft.threads[thread];
    std::vector<Span> busy;
    for (const HostCall& call : own.calls) {
        busy.push_back({call.span.start, std::max(call.span.end, call.span.start + 1)});
        if (!call.awaited.empty() && !call.findsQueueFull && call.span.length() >= thresholds::kShortestSleep) {
            m_signals.push_back({call.span.start, thread, call.span.start});
            m_signals.push_back({call.span.end, thread});
        }
    }
    const Ranges& ranges = m_draft.run.trace.threads[thread].ranges;
    ranges.forEachIn({m_draft.hostSpan}, [&](EventId range) {
        if (!isWork(thread, range))
            return;
        busy.push_back(ranges.span(range).clippedTo(m_draft.hostSpan));
        // A worker that is never idle still answers after each piece.
        if (!own.launchesKernels && ranges.duration(range) >= thresholds::kShortestSleep)
            m_signals.push_back({busy.back().end, thread, busy.back().start});
    });
    Spans& bursts = m_bursts[thread];
    for (const Span span : unionOf(std::move(busy))) {
        const bool goesOn = !bursts.empty() && span.start - bursts.back().end < thresholds::kShortestSleep;
        appendSpan(bursts, goesOn ? Span{bursts.back().end, span.end} : span);
    }
    for (const Span burst : bursts)
        m_signals.push_back({burst.end, thread, burst.start});
}

/// A range that nearly always ends just after another thread's signal waits for that. Threads of one loop keep their
/// phase, so work can end there too. The range's name must allow a wait, or its length must vary with the signal.
bool Bursts::findWaitingRanges(ThreadId thread) {
    static const QRegularExpression mayWait("(?i)execute|next|data|result|fetch|poll|rpc|(?<![a-z])get(?![a-z])");
    struct Endings {
        size_t count = 0;
        Groups<std::vector<double>> delays; ///< By the other thread.
        std::vector<double> before;         ///< The time until the signal.
        std::vector<double> after;
    };
    const Thread& own = m_draft.run.trace.threads[thread];
    Groups<Endings> byFamily;
    own.ranges.forEachIn({m_draft.hostSpan}, [&](EventId range) {
        const Span span = own.ranges.span(range);
        if (span.length() < thresholds::kDispatchTime || !isWork(thread, range))
            return;
        Endings& endings = byFamily[m_draft.run.traits.family(own.ranges.name[range])];
        ++endings.count;
        const std::span<const Signal> latest = signalsUntil(span.end - 1);
        const auto last = std::find_if(latest.rbegin(), latest.rend(), [&](auto& one) { return mayWake(one, thread); });
        const Nanos prompt = std::min(thresholds::kDispatchTime, span.length() / 4);
        if (last != latest.rend() && span.end - last->time <= prompt &&
            own.calls.firstFrom(span.start) == own.calls.firstFrom(last->time)) {
            endings.delays[last->thread].push_back(endings.after.emplace_back(span.end - last->time));
            endings.before.emplace_back(last->time - span.start);
        }
    });
    bool isFound = false;
    for (const auto& [family, endings] : byFamily) {
        if (2 * spreadOf(endings.after) >= spreadOf(endings.before) &&
            !m_draft.run.traits.families().text(FamilyId(family)).contains(mayWait))
            continue;
        size_t prompted = 0;
        for (const auto& [waker, delays] : endings.delays)
            prompted += isChance(ThreadId(waker), delays) ? 0 : delays.size();
        if (prompted >= thresholds::kFewestRepeats &&
            double(prompted) >= thresholds::kPromptedShare * double(endings.count))
            isFound = m_waitingRanges[pairKey(thread, uint32_t(family))] = true;
    }
    return isFound;
}

std::span<const Signal> Bursts::signalsUntil(Nanos time) const {
    constexpr size_t kReach = 32;
    const size_t count = countBefore(m_signals, [time](const Signal& signal) { return signal.time <= time; });
    return std::span(m_signals).first(count).last(std::min(count, kReach));
}

bool Bursts::isChance(ThreadId waker, const std::vector<double>& delays) const {
    return medianOf(delays) * double(m_signalCounts[waker]) >
           thresholds::kChanceDelayShare * double(m_draft.hostSpan.length());
}

bool Bursts::mayWake(const Signal& signal, ThreadId thread) const {
    return signal.thread != thread && (!signal.burstStart || processOf(signal.thread) == processOf(thread) ||
                                       !hasGpu(thread) || !hasGpu(signal.thread));
}

Graph::SideWork Bursts::sideWork() const {
    Graph::SideWork busiest;
    for (ThreadId thread; thread < m_bursts.size(); ++thread) {
        const Ranges& ranges = m_draft.run.trace.threads[thread].ranges;
        Groups<Nanos> byFamily;
        ranges.forEachIn(m_draft.threads[thread].launchesKernels ? Spans() : Spans{m_draft.graph.span},
                         [&](EventId range) {
                             if (isWork(thread, range))
                                 byFamily[m_draft.run.traits.family(ranges.name[range])] +=
                                     ranges.span(range).overlap(m_draft.graph.span);
                         });
        for (const auto& [family, time] : byFamily) {
            if (const double aStep = double(time) / double(m_draft.graph.stretch.size()); aStep > busiest.aStep)
                busiest = {FamilyId(family), aStep};
        }
    }
    return busiest;
}

} // namespace nsx
