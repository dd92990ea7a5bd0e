#include "core/timeline/row.h"

#include "core/base/containers/search.h"
#include "core/base/platform.h"

#include <QVarLengthArray>

#include <numeric>
#include <queue>

namespace nsx {

Row::Row(const Events& events, Column<EventId> members) : m_events(&events), m_members(std::move(members)) {
    Nanos busy = 0;
    m_blockStarts.reserve(size() / kFanOut + 1);
    m_blocks.reserve(size() / kFanOut + 2);
    for (size_t first = 0; first < size(); first += kFanOut) {
        Summary summary;
        scan(first, std::min(size(), first + kFanOut), summary);
        m_blockStarts.push_back(span(first).start);
        m_blocks.push_back({busy, {float(summary.longestTime), summary.longest}});
        busy += summary.busy;
    }
    m_blocks.push_back({busy});

    for (size_t below = m_blockStarts.size(); below > kFanOut; below = m_tree.back().size()) {
        std::vector<Longest> level((below + kFanOut - 1) / kFanOut);
        for (size_t i = 0; i < below; ++i) {
            const Longest child = m_tree.empty() ? m_blocks[i].longest : m_tree.back()[i];
            if (child.time > level[i / kFanOut].time)
                level[i / kFanOut] = child;
        }
        m_tree.push_back(std::move(level));
    }
}

std::optional<size_t> Row::positionOf(EventId event) const {
    const EventId* found = std::lower_bound(m_members.begin(), m_members.end(), event);
    return found != m_members.end() && *found == event ? std::optional(size_t(found - m_members.begin()))
                                                       : std::nullopt;
}

size_t Row::firstFrom(Nanos time, size_t hint) const {
    // The blocks' starts lie side by side in memory, which the events' do not.
    const size_t block = gallop(m_blockStarts, hint / kFanOut, [time](Nanos start) { return start < time; });
    size_t position = std::max(hint, block > 0 ? (block - 1) * kFanOut : 0);
    const size_t last = std::min(size(), block * kFanOut);
    // Counting, unlike searching, lets the processor fetch all of them at once.
    for (size_t i = position; i < last; ++i)
        position += m_events->start[m_members[i]] < time ? 1 : 0;
    return position;
}

size_t Row::firstReaching(Nanos time) const {
    const size_t next = firstFrom(time);
    return next > 0 && span(next - 1).end > time ? next - 1 : next;
}

void Row::prefetch(std::span<const Nanos> times) const {
    QVarLengthArray<size_t, 64> firsts;
    size_t block = 0;
    for (const Nanos time : times) {
        block = gallop(m_blockStarts, block, [time](Nanos start) { return start < time; });
        if (block > 0 && block < m_blockStarts.size()) {
            firsts.append((block - 1) * kFanOut);
            platform::prefetch(&m_members[firsts.back()]);
            platform::prefetch(&m_members[firsts.back() + kFanOut]);
            platform::prefetch(&m_blocks[block]);
        }
    }
    for (const size_t first : firsts) {
        for (size_t i = first; i <= first + kFanOut; i += 4) {
            platform::prefetch(m_events->start.address(m_members[i]));
            platform::prefetch(m_events->end.address(m_members[i]));
        }
    }
}

void Row::scan(size_t first, size_t last, Summary& summary) const {
    for (size_t i = first; i < last; ++i) {
        const Nanos duration = m_events->duration(m_members[i]);
        summary.busy += duration;
        summary.longest = duration > summary.longestTime ? m_members[i] : summary.longest;
        summary.longestTime = std::max(duration, summary.longestTime);
    }
}

Row::Longest Row::longestInBlocks(size_t first, size_t last) const {
    Longest best;
    for (size_t level = 0; first < last; ++level) {
        const auto consider = [&](size_t i) {
            const Longest candidate = level == 0 ? m_blocks[i].longest : m_tree[level - 1][i];
            best = candidate.time > best.time ? candidate : best;
        };
        while (first < last && (first % kFanOut != 0 || level == m_tree.size()))
            consider(first++);
        while (first < last && last % kFanOut != 0)
            consider(--last);
        first /= kFanOut;
        last /= kFanOut;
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
    summary.busy += m_blocks[lastBlock].busyBefore - m_blocks[firstBlock].busyBefore;
    if (const Longest inner = longestInBlocks(firstBlock, lastBlock); inner.time > float(summary.longestTime)) {
        summary.longest = inner.event;
        summary.longestTime = Nanos(inner.time);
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
    for (Column<EventId>& row : packed)
        rows.emplace_back(events, std::move(row));
    return rows;
}

std::vector<Row> packRows(const Events& events) {
    Column<EventId> all;
    all.resize(events.size());
    std::iota(all.begin(), all.end(), EventId());
    return packRows(events, all);
}

} // namespace nsx
