#include "core/trace/linking.h"

#include "core/base/containers/search.h"
#include "core/base/parallel.h"
#include "core/trace/call_index.h"
#include "core/trace/stream_order.h"

#include <atomic>

namespace nsx {
namespace {

/// A row after the sorted run, and how many of that run go before it.
struct LateRow {
    Index row;
    Index place = 0;
};

/// Moves the sorted run apart from its end, so only the late rows are copied aside.
template <typename Values>
void mergeInto(Values& column, const std::vector<LateRow>& lateRows) {
    Values values;
    for (const LateRow late : lateRows)
        values.append(column[late.row]);
    size_t unmovedEnd = column.size() - lateRows.size();
    for (size_t i = lateRows.size(); i-- > 0;) {
        const size_t place = lateRows[i].place;
        column.copy(place, unmovedEnd, place + i + 1);
        column.set(place + i, values[i]);
        unmovedEnd = place;
    }
}

/// Exports are nearly always in order, or are a long sorted run followed by the rows of smaller tables.
template <typename... Others>
void sortEvents(Events& events, Others&... others) {
    const auto precedes = [&](Index a, Index b) {
        if (events.start[a] != events.start[b])
            return events.start[a] < events.start[b];
        return events.end[a] > events.end[b];
    };
    Index sorted = 1;
    while (sorted < events.size() && !precedes(sorted, sorted - 1))
        ++sorted;
    if (sorted >= events.size())
        return;

    std::vector<LateRow> lateRows;
    lateRows.reserve(events.size() - sorted);
    for (Index row = sorted; row < events.size(); ++row)
        lateRows.push_back({row});
    std::stable_sort(lateRows.begin(), lateRows.end(), [&](LateRow a, LateRow b) { return precedes(a.row, b.row); });
    size_t place = 0;
    for (LateRow& late : lateRows) {
        place = gallop(place, sorted, [&](size_t row) { return !precedes(late.row, Index(row)); });
        late.place = Index(place);
    }
    mergeInto(events.start, lateRows);
    mergeInto(events.end, lateRows);
    mergeInto(events.name, lateRows);
    (mergeInto(others, lateRows), ...);
}

Events outermost(const Events& sorted) {
    Events kept;
    for (EventId i; i < sorted.size(); ++i) {
        if (kept.empty() || sorted.start[i] >= kept.end.back())
            kept.append(sorted.span(i), sorted.name[i]);
    }
    return kept;
}

/// The ranges that are open as a sweep moves forward, oldest first.
class OpenRanges {
public:
    explicit OpenRanges(const NestedEvents& ranges) : m_ranges(ranges) {}

    /// The latest one that contains `span`. Ranges of two domains need not nest, so it may lie below the top.
    Q_ALWAYS_INLINE EventId around(Span span) {
        while (!m_stack.empty() && m_stack.back().end < span.start + (span.empty() ? 0 : 1))
            m_stack.pop_back();
        auto open = m_stack.rbegin();
        while (open != m_stack.rend() && open->end < span.end)
            ++open;
        return open == m_stack.rend() ? kNone : open->range;
    }

    bool push(EventId range) {
        // Ranges that overlap like roof tiles bury those that have ended.
        if (m_stack.size() >= m_nextCleaning) {
            std::erase_if(m_stack, [&](const Open& open) { return open.end < m_ranges.start[range]; });
            m_nextCleaning = std::min(2 * m_stack.size() + 16, limits::kNesting);
        }
        m_stack.push_back({m_ranges.end[range], range});
        return m_stack.size() <= limits::kNesting;
    }

private:
    struct Open {
        Nanos end;
        EventId range;
    };

    const NestedEvents& m_ranges;
    std::vector<Open> m_stack;
    size_t m_nextCleaning = 16;
};

/// Its calls keep their correlation ids.
void sortThread(Thread& thread) {
    sortEvents(thread.calls, thread.calls.range);
    sortEvents(thread.ranges, thread.ranges.domain);
    sortEvents(thread.operators);
    sortEvents(thread.modules);
    sortEvents(thread.frames);
    sortEvents(thread.openRanges);
    sortEvents(thread.marks);
    sortEvents(thread.libraryCalls);
    sortEvents(thread.osCalls);
    sortEvents(thread.fullQueues);
    sortEvents(thread.profilerStalls);
    thread.profilerStalls = outermost(thread.profilerStalls);
    for (Events* events : {&thread.gilHolds, &thread.gilWaits}) {
        sortEvents(*events);
        *events = outermost(*events);
    }
    Thread::forEachSampleList(thread, [](StackSamples& samples) {
        ensureSorted(samples, [](const StackSample& a, const StackSample& b) { return a.time < b.time; });
    });
    std::sort(thread.failedCalls.begin(), thread.failedCalls.end());
    ensureSorted(thread.ncclPayloads, [](const NcclPayload& a, const NcclPayload& b) { return a.start < b.start; });
}

/// Also checks the operations against their streams, and lists the graph replays. They keep their correlation ids.
StreamOverlap sortRank(RankDraft& draft) {
    Operations& ops = draft.rank.ops;
    sortEvents(ops, ops.kind, ops.stream, ops.launch, ops.detail, ops.grid);
    const StreamOverlap overlap = worstOverlapOf(draft.rank);
    if (overlap == StreamOverlap::EarlyEnd)
        dropContradicted(draft);
    if (draft.graphByCorrelation.empty())
        return overlap;
    Groups<bool> isListed;
    for (EventId op; op < ops.size(); ++op) {
        const bool startsReplay = ops.kind[op] == OpKind::Graph || (ops.kind[op] == OpKind::GraphKernel &&
                                                                    !std::exchange(isListed[ops.launch[op]], true));
        if (startsReplay)
            draft.rank.replays.push_back({op, draft.graphByCorrelation[ops.launch[op]]});
    }
    return overlap;
}

void linkLaunches(Operations& ops, CallIndex& calls) {
    for (EventId op; op < ops.size(); ++op) {
        const CallIndex::Place place = calls.find(ops.launch[op]);
        ops.thread.append(place.thread);
        ops.launch[op] = place.call;
    }
}

void linkStreamUses(Process& process, std::vector<Thread>& threads, CallIndex& calls) {
    for (StreamUse use : std::exchange(process.streamUses, {})) {
        const CallIndex::Place place = calls.find(use.call);
        use.call = place.call;
        if (place.call != kNone)
            threads[place.thread].streamUses.append(use);
    }
    for (const ThreadId thread : process.threads) {
        Column<StreamUse>& uses = threads[thread].streamUses;
        std::stable_sort(uses.begin(), uses.end(),
                         [](const StreamUse& a, const StreamUse& b) { return a.call < b.call; });
    }
}

/// Finds each range's parent, and fills `innermost` with the range around `spanOf` each call.
template <typename SpanOf>
bool linkNested(NestedEvents& ranges, EventColumn<EventId>& innermost, const SpanOf& spanOf) {
    if (ranges.empty()) {
        std::fill(innermost.begin(), innermost.end(), kNone);
        return true;
    }
    ranges.parent.resize(ranges.size());
    OpenRanges open(ranges);
    EventId call;
    for (EventId range; range < ranges.size(); ++range) {
        for (; call < innermost.size() && spanOf(call).start < ranges.start[range]; ++call)
            innermost[call] = open.around(spanOf(call));
        ranges.parent[range] = open.around(ranges.span(range));
        if (!open.push(range))
            return false;
    }
    for (; call < innermost.size(); ++call)
        innermost[call] = open.around(spanOf(call));
    return true;
}

/// This ends the calls' correlation ids.
bool linkRanges(Thread& thread) {
    Calls& calls = thread.calls;
    const auto whole = [&](EventId call) { return calls.span(call); };
    // An operator holds its call tightly, and another clock has timed it, in old files only to the microsecond.
    const auto core = [&](EventId call) {
        const Nanos margin = std::min(kMicrosecond, calls.duration(call) / 2);
        return Span{calls.start[call] + margin, calls.end[call] - margin};
    };
    calls.inOperator.resize(thread.operators.empty() ? 0 : calls.size());
    EventColumn<EventId> none;
    return linkNested(thread.ranges, calls.range, whole) && linkNested(thread.operators, calls.inOperator, core) &&
           linkNested(thread.modules, none, whole) && linkNested(thread.frames, none, whole);
}

} // namespace

bool linkProcess(Process& process, std::vector<Thread>& threads, const std::vector<RankDraft*>& ranks) {
    const auto forEachThread = [&](const auto& work) {
        parallelFor(process.threads.size(), [&](size_t i) { work(threads[process.threads[i]]); });
    };
    // The host's side and the GPU's go on side by side, as many traces have only one process.
    std::optional<CallIndex> calls;
    std::vector<StreamOverlap> overlaps;
    parallelRun({[&] { overlaps = parallelMap(ranks.size(), [&](size_t i) { return sortRank(*ranks[i]); }); },
                 [&] {
                     forEachThread(sortThread);
                     if (!ranks.empty())
                         calls.emplace(process, threads);
                 }});
    std::atomic<bool> isTooDeep = false;
    parallelRun({[&] {
                     for (RankDraft* draft : ranks)
                         linkLaunches(draft->rank.ops, *calls);
                     if (calls)
                         linkStreamUses(process, threads, *calls);
                 },
                 [&] {
                     forEachThread([&](Thread& thread) {
                         if (!linkRanges(thread))
                             isTooDeep = true;
                     });
                     for (size_t i = 0; i < ranks.size(); ++i) {
                         if (overlaps[i] != StreamOverlap::None)
                             linkEarlyStarts(ranks[i]->rank);
                     }
                 }});
    return !isTooDeep;
}

} // namespace nsx
