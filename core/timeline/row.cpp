#include "core/timeline/row.h"

#include "core/base/containers/groups.h"
#include "core/base/containers/search.h"
#include "core/base/platform.h"

#include <QVarLengthArray>

#include <bit>
#include <numeric>
#include <queue>

namespace nsx {

Row::Row(const Events& events, const Column<EventId>& members) : m_events(&events) {
    m_blockFirsts.reserve(members.size() / kFanOut + 1);
    for (size_t i = 0; i < members.size(); ++i) {
        if (i % kFanOut == 0)
            m_blockFirsts.push_back(members[i]);
        m_offsets.append(members[i] - members[i - i % kFanOut]);
    }

    const size_t blocks = m_blockFirsts.size();
    m_blockStarts.reserve(blocks);
    m_busyBefore.reserve(blocks + 1);
    m_busyBefore.push_back(0);
    m_tree.emplace_back().reserve(blocks);
    for (size_t first = 0; first < size(); first += kFanOut) {
        Summary summary;
        scan(first, std::min(size(), first + kFanOut), summary);
        m_blockStarts.push_back(span(first).start);
        m_busyBefore.push_back(m_busyBefore.back() + summary.busy);
        m_tree[0].push_back(pairKey(std::bit_cast<uint32_t>(float(summary.longestTime)), ~summary.longest));
    }

    while (m_tree.back().size() > kFanOut) {
        const std::vector<Longest>& below = m_tree.back();
        std::vector<Longest> level((below.size() + kFanOut - 1) / kFanOut);
        for (size_t i = 0; i < below.size(); ++i)
            level[i / kFanOut] = std::max(level[i / kFanOut], below[i]);
        m_tree.push_back(std::move(level));
    }
}

std::optional<size_t> Row::positionOf(EventId wanted) const {
    const size_t found = firstNot(0, size(), [&](size_t i) { return event(i) < wanted; });
    return found < size() && event(found) == wanted ? std::optional(found) : std::nullopt;
}

/// The blocks' starts lie side by side in memory, which the events' do not.
size_t Row::blocksBefore(Nanos time, size_t atLeast) const {
    return gallop(m_blockStarts, atLeast, [time](Nanos start) { return start < time; });
}

size_t Row::firstFrom(Nanos time, size_t hint) const {
    const size_t block = blocksBefore(time, hint / kFanOut);
    if (block == 0)
        return hint;
    // The block's first event starts before `time`. This search has no branch to mispredict.
    size_t before = (block - 1) * kFanOut;
    for (size_t stride = kFanOut / 2; stride > 0; stride /= 2) {
        const size_t probe = std::min(before + stride, size() - 1);
        before = m_events->start[event(probe)] < time ? probe : before;
    }
    return std::max(hint, before + 1);
}

size_t Row::firstReaching(Nanos time) const {
    const size_t next = firstFrom(time);
    return next > 0 && span(next - 1).end > time ? next - 1 : next;
}

std::optional<Row::Cut> Row::cutNear(Nanos time, Nanos slack, size_t hint) const {
    const size_t next = blocksBefore(time + 1, hint / kFanOut);
    if (next == 0 || next == m_blockStarts.size() || m_blockStarts[next] - m_blockStarts[next - 1] > slack)
        return std::nullopt;
    const Span block = {m_blockStarts[next - 1], m_blockStarts[next]};
    const auto busy = double(m_busyBefore[next] - m_busyBefore[next - 1]);
    return Cut{(next - 1) * kFanOut, block.start, Nanos(busy * double(time - block.start) / double(block.length()))};
}

void Row::prefetch(std::span<const Nanos> times, Nanos slack) const {
    QVarLengthArray<size_t, 64> firsts;
    size_t block = 0;
    for (const Nanos time : times) {
        block = blocksBefore(time, block);
        if (block == 0 || block == m_blockStarts.size())
            continue;
        platform::prefetch(&m_busyBefore[block]);
        platform::prefetch(&m_tree[0][block]);
        if (m_blockStarts[block] - m_blockStarts[block - 1] > slack) {
            firsts.append((block - 1) * kFanOut);
            platform::prefetch(&m_blockFirsts[block - 1]);
            platform::prefetch(m_offsets.address(firsts.back()));
        }
    }
    for (const size_t first : firsts) {
        for (size_t i = first; i <= first + kFanOut; i += kFanOut / 2) {
            platform::prefetch(m_events->start.address(event(i)));
            platform::prefetch(m_events->end.address(event(i)));
        }
    }
}

void Row::scan(size_t first, size_t last, Summary& summary) const {
    for (size_t i = first; i < last; ++i) {
        const Nanos duration = m_events->duration(event(i));
        summary.busy += duration;
        summary.longest = duration > summary.longestTime ? event(i) : summary.longest;
        summary.longestTime = std::max(duration, summary.longestTime);
    }
}

Row::Longest Row::longestInBlocks(size_t first, size_t last) const {
    Longest best = 0;
    for (size_t level = 0; first < last; ++level) {
        const auto consider = [&](size_t from, size_t until) {
            for (const Longest one : std::span(m_tree[level]).subspan(from, until - from))
                best = std::max(best, one);
        };
        const size_t firstAbove = (first + kFanOut - 1) / kFanOut;
        const size_t lastAbove = last / kFanOut;
        if (firstAbove >= lastAbove || level + 1 == m_tree.size()) {
            consider(first, last);
            break;
        }
        consider(std::exchange(first, firstAbove), firstAbove * kFanOut);
        consider(lastAbove * kFanOut, std::exchange(last, lastAbove));
    }
    return best;
}

Row::Summary Row::summarize(size_t first, size_t last) const {
    Summary summary;
    const size_t firstBlock = (first + kFanOut - 1) / kFanOut;
    const size_t lastBlock = last / kFanOut;
    if (firstBlock >= lastBlock) {
        scan(first, last, summary);
        return summary;
    }
    scan(first, firstBlock * kFanOut, summary);
    scan(lastBlock * kFanOut, last, summary);
    summary.busy += m_busyBefore[lastBlock] - m_busyBefore[firstBlock];
    const Longest inner = longestInBlocks(firstBlock, lastBlock);
    if (const auto time = std::bit_cast<float>(highOf(inner)); time > float(summary.longestTime)) {
        summary.longest = EventId(~lowOf(inner));
        summary.longestTime = Nanos(time);
    }
    return summary;
}

Nanos Row::busyTime(Span within) const {
    const size_t first = firstReaching(within.start);
    const size_t last = firstFrom(within.end, first);
    if (first >= last || within.empty())
        return 0;
    return summarize(first, last).busy - std::max<Nanos>(0, within.start - span(first).start) -
           std::max<Nanos>(0, span(last - 1).end - within.end);
}

std::vector<Row> packRows(const Events& events, const Column<EventId>& members) {
    using Busy = std::pair<Nanos, size_t>;
    std::priority_queue<Busy, std::vector<Busy>, std::greater<>> busyRows;
    std::priority_queue<size_t, std::vector<size_t>, std::greater<>> freeRows;
    std::vector<Column<EventId>> packed(members.empty() ? 0 : 1);
    // Most events fit the first row, so it stays out of the queues.
    Nanos firstRowEnd = INT64_MIN;
    for (const EventId event : members) {
        if (events.start[event] >= firstRowEnd) {
            packed[0].append(event);
            firstRowEnd = events.end[event];
            continue;
        }
        for (; !busyRows.empty() && busyRows.top().first <= events.start[event]; busyRows.pop())
            freeRows.push(busyRows.top().second);
        if (freeRows.empty()) {
            freeRows.push(packed.size());
            packed.emplace_back();
        }
        packed[freeRows.top()].append(event);
        busyRows.emplace(events.end[event], freeRows.top());
        freeRows.pop();
    }
    std::vector<Row> rows;
    rows.reserve(packed.size());
    for (const Column<EventId>& row : packed)
        rows.emplace_back(events, row);
    return rows;
}

std::vector<Row> packRows(const Events& events) {
    Column<EventId> all;
    all.resize(events.size());
    std::iota(all.begin(), all.end(), EventId());
    return packRows(events, all);
}

} // namespace nsx
