#include "core/import/linking.h"

#include <numeric>

namespace nsx {
namespace {

template <typename T>
void permute(Column<T>& column, const std::vector<Index>& order, std::vector<std::byte>& scratch) {
    for (size_t i = 0; i < order.size(); ++i)
        std::memcpy(&scratch[i * sizeof(T)], &column[order[i]], sizeof(T));
    std::memcpy(column.begin(), scratch.data(), order.size() * sizeof(T));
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

    std::vector<Index> order(events.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin() + sorted, order.end(), precedes);
    std::inplace_merge(order.begin(), order.begin() + sorted, order.end(), precedes);
    std::vector<std::byte> scratch(order.size() * sizeof(Nanos));
    permute(events.start, order, scratch);
    permute(events.end, order, scratch);
    permute(events.name, order, scratch);
    (permute(others, order, scratch), ...);
}

/// A process's calls by correlation id. Ids count up, so a plain array serves unless most of them are missing.
class CallIndex {
public:
    struct Place {
        Index call = kNone;
        Index thread = 0;
    };

    CallIndex(const Process& process, const std::vector<Thread>& threads) {
        size_t count = 0;
        Index last = 0;
        forEachCall(process, threads, [&](Index id, Place) {
            ++count;
            m_first = std::min(m_first, id);
            last = std::max(last, id);
        });
        if (count > 0 && last - m_first < 4 * count)
            m_dense.resize(size_t(last - m_first) + 1);
        else
            m_sparse.reserve(qsizetype(count));
        forEachCall(process, threads, [&](Index id, Place place) {
            // A driver call inside a runtime call can share its id. The outer one comes first, and is the launch.
            Place& known = m_dense.empty() ? m_sparse[id] : m_dense[id - m_first];
            if (known.call == kNone)
                known = place;
        });
    }

    Place find(Index id) const { return id - m_first < m_dense.size() ? m_dense[id - m_first] : m_sparse.value(id); }

private:
    template <typename Visit>
    static void forEachCall(const Process& process, const std::vector<Thread>& threads, const Visit& visit) {
        for (const Index thread : process.threads) {
            const Column<Index>& ids = threads[thread].calls.range;
            for (Index call = 0; call < ids.size(); ++call) {
                if (ids[call] != kNone)
                    visit(ids[call], Place{call, thread});
            }
        }
    }

    Index m_first = kNone;
    std::vector<Place> m_dense;
    QHash<Index, Place> m_sparse;
};

/// The ranges that are open as a sweep moves forward, oldest first.
class OpenRanges {
public:
    explicit OpenRanges(const Ranges& ranges) : m_ranges(ranges) {}

    /// The latest one that contains `span`. Ranges of two domains need not nest, so it may lie below the top.
    Index around(Span span) {
        while (!m_stack.empty() && m_ranges.end[m_stack.back()] < span.start + (span.empty() ? 0 : 1))
            m_stack.pop_back();
        const auto found =
            std::find_if(m_stack.rbegin(), m_stack.rend(), [&](Index open) { return m_ranges.end[open] >= span.end; });
        return found == m_stack.rend() ? kNone : *found;
    }

    bool push(Index range) {
        // Ranges that overlap like roof tiles bury those that have ended.
        if (m_stack.size() >= m_nextCleaning) {
            std::erase_if(m_stack, [&](Index open) { return m_ranges.end[open] < m_ranges.start[range]; });
            m_nextCleaning = std::min(2 * m_stack.size() + 16, limits::kNesting);
        }
        m_stack.push_back(range);
        return m_stack.size() <= limits::kNesting;
    }

private:
    const Ranges& m_ranges;
    std::vector<Index> m_stack;
    size_t m_nextCleaning = 16;
};

} // namespace

void sortThread(Thread& thread) {
    sortEvents(thread.calls, thread.calls.range);
    sortEvents(thread.ranges, thread.ranges.domain);
    sortEvents(thread.openRanges);
    sortEvents(thread.marks);
    sortEvents(thread.libraryCalls);
    sortEvents(thread.osCalls);
    const auto isEarlier = [](const NcclPayload& a, const NcclPayload& b) { return a.start < b.start; };
    if (!std::is_sorted(thread.ncclPayloads.begin(), thread.ncclPayloads.end(), isEarlier))
        std::stable_sort(thread.ncclPayloads.begin(), thread.ncclPayloads.end(), isEarlier);
}

void sortRank(RawRank& raw) {
    Operations& ops = raw.rank.ops;
    sortEvents(ops, ops.kind, ops.stream, ops.launch, ops.detail);
    if (raw.graphByCorrelation.empty())
        return;
    Groups<bool> isListed;
    for (Index op = 0; op < ops.size(); ++op) {
        const bool startsReplay = ops.kind[op] == OpKind::Graph || (ops.kind[op] == OpKind::GraphKernel &&
                                                                    !std::exchange(isListed[ops.launch[op]], true));
        if (startsReplay)
            raw.rank.replays.push_back({op, raw.graphByCorrelation[ops.launch[op]]});
    }
}

void linkLaunches(const Process& process, const std::vector<Thread>& threads, const std::vector<Rank*>& ranks) {
    if (ranks.empty())
        return;
    const CallIndex calls(process, threads);
    for (Rank* rank : ranks) {
        Operations& ops = rank->ops;
        ops.thread.resize(ops.size());
        for (Index op = 0; op < ops.size(); ++op) {
            const CallIndex::Place place = calls.find(ops.launch[op]);
            ops.launch[op] = place.call;
            ops.thread[op] = uint16_t(place.thread);
        }
    }
}

bool linkRanges(Thread& thread) {
    Ranges& ranges = thread.ranges;
    Calls& calls = thread.calls;
    ranges.parent.resize(ranges.size());
    OpenRanges open(ranges);
    Index call = 0;
    for (Index range = 0; range < ranges.size(); ++range) {
        for (; call < calls.size() && calls.start[call] < ranges.start[range]; ++call)
            calls.range[call] = open.around(calls.span(call));
        ranges.parent[range] = open.around(ranges.span(range));
        if (!open.push(range))
            return false;
    }
    for (; call < calls.size(); ++call)
        calls.range[call] = open.around(calls.span(call));
    return true;
}

} // namespace nsx
