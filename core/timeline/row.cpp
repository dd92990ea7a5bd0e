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
    constexpr size_t kSparseFrom = 16;
    const bool keepsTimes = !members.empty() && members.back() - members[0] >= kSparseFrom * members.size();
    m_blockFirsts.reserve(members.size() / kFanOut + 1);
    for (size_t i = 0; i < members.size(); ++i) {
        if (i % kFanOut == 0)
            m_blockFirsts.push_back(members[i]);
        m_offsets.append(members[i] - members[i - i % kFanOut]);
        if (keepsTimes)
            writeSlots(m_starts.slotFor(events.start[members[i]]), m_ends.slotFor(events.end[members[i]]));
    }

    Level& blocks = m_levels[0];
    blocks.starts.reserve(m_blockFirsts.size());
    blocks.busyBefore.reserve(m_blockFirsts.size() + 1);
    blocks.longest.reserve(m_blockFirsts.size());
    blocks.busyBefore.push_back(0);
    for (size_t first = 0; first < size(); first += kFanOut) {
        Summary summary;
        scan(first, std::min(size(), first + kFanOut), summary);
        blocks.starts.push_back(span(first).start);
        blocks.busyBefore.push_back(blocks.busyBefore.back() + summary.busy);
        blocks.longest.push_back(pairKey(std::bit_cast<uint32_t>(float(summary.longestTime)), ~summary.longest));
    }
    while (m_levels.back().starts.size() > kFanOut)
        m_levels.push_back(levelAbove(m_levels.back()));
}

Row::Level Row::levelAbove(const Level& below) {
    Level level;
    for (size_t first = 0; first < below.starts.size(); first += kFanOut) {
        const auto longest = std::span(below.longest).subspan(first, std::min(kFanOut, below.starts.size() - first));
        level.starts.push_back(below.starts[first]);
        level.busyBefore.push_back(below.busyBefore[first]);
        level.longest.push_back(*std::max_element(longest.begin(), longest.end()));
    }
    level.busyBefore.push_back(below.busyBefore.back());
    return level;
}

std::optional<size_t> Row::positionOf(EventId wanted) const {
    const size_t found = firstNot(0, size(), [&](size_t i) { return event(i) < wanted; });
    return found < size() && event(found) == wanted ? std::optional(found) : std::nullopt;
}

/// The blocks' starts lie side by side in memory, which the events' do not.
size_t Row::Level::blocksBefore(Nanos time, size_t atLeast) const {
    return gallop(starts, atLeast, [time](Nanos start) { return start < time; });
}

size_t Row::firstFrom(Nanos time, size_t hint) const {
    const size_t block = m_levels[0].blocksBefore(time, hint / kFanOut);
    if (block == 0)
        return hint;
    // The block's first event starts before `time`. This search has no branch to mispredict.
    size_t before = (block - 1) * kFanOut;
    for (size_t stride = kFanOut / 2; stride > 0; stride /= 2) {
        const size_t probe = std::min(before + stride, size() - 1);
        before = (isSparse() ? m_starts[probe] : m_events->start[event(probe)]) < time ? probe : before;
    }
    return std::max(hint, before + 1);
}

size_t Row::firstReaching(Nanos time) const {
    const size_t next = firstFrom(time);
    return next > 0 && span(next - 1).end > time ? next - 1 : next;
}

std::optional<Row::Cut> Row::cutNear(Nanos time, Nanos slack, size_t mostEvents, size_t hint) const {
    size_t levels = std::clamp<size_t>(size_t(std::bit_width(mostEvents / 2)) / kFanOutBits, 1, m_levels.size());
    for (size_t before = hint; levels > 0; --levels) {
        const Level& level = m_levels[levels - 1];
        const size_t bits = levels * kFanOutBits;
        const size_t next = level.blocksBefore(time + 1, before >> bits);
        if (next == 0)
            break;
        before = (next - 1) << bits;
        if (before <= hint || next == level.starts.size() || level.starts[next] - level.starts[next - 1] > slack)
            continue;
        const Span block = {level.starts[next - 1], level.starts[next]};
        const auto busy = double(level.busyBefore[next] - level.busyBefore[next - 1]);
        return Cut{before, block.start, Nanos(busy * double(time - block.start) / double(block.length()))};
    }
    return std::nullopt;
}

void Row::prefetch(std::span<const Nanos> times, Nanos slack) const {
    if (isSparse())
        return;
    const Level& blocks = m_levels[0];
    QVarLengthArray<size_t, 64> firsts;
    size_t block = 0;
    for (const Nanos time : times) {
        block = blocks.blocksBefore(time, block);
        if (block == 0 || block == blocks.starts.size())
            continue;
        platform::prefetch(&blocks.busyBefore[block]);
        platform::prefetch(&blocks.longest[block]);
        if (blocks.starts[block] - blocks.starts[block - 1] > slack) {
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
    Nanos busy = 0;
    Nanos longestTime = summary.longestTime;
    size_t longest = last;
    for (size_t i = first; i < last; ++i) {
        const Nanos duration = span(i).length();
        busy += duration;
        longest = duration > longestTime ? i : longest;
        longestTime = std::max(duration, longestTime);
    }
    summary = {summary.busy + busy, longestTime, longest < last ? event(longest) : summary.longest};
}

/// It reads a level only where an end of the range lies inside a block of the level above.
void Row::addBlocks(size_t first, size_t last, Summary& summary) const {
    Nanos busy = 0;
    Longest best = 0;
    for (size_t depth = 0; first < last; ++depth) {
        const auto add = [&, &level = m_levels[depth]](size_t from, size_t until) {
            if (from == until)
                return;
            busy += level.busyBefore[until] - level.busyBefore[from];
            for (const Longest one : std::span(level.longest).subspan(from, until - from))
                best = std::max(best, one);
        };
        const size_t firstAbove = (first + kFanOut - 1) / kFanOut;
        const size_t lastAbove = last / kFanOut;
        if (firstAbove >= lastAbove || depth + 1 == m_levels.size()) {
            add(first, last);
            break;
        }
        add(std::exchange(first, firstAbove), firstAbove * kFanOut);
        add(lastAbove * kFanOut, std::exchange(last, lastAbove));
    }
    summary.busy += busy;
    if (const auto time = std::bit_cast<float>(highOf(best)); time > float(summary.longestTime)) {
        summary.longest = EventId(~lowOf(best));
        summary.longestTime = Nanos(time);
    }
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
    addBlocks(firstBlock, lastBlock, summary);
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
