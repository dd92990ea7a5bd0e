#pragma once

#include "core/trace/events.h"

#include <optional>
#include <span>

namespace nsx {

/// Events that never overlap, so starts and ends are both sorted. Positions count the row's own events. With its index,
/// a running sum and a maximum tree over blocks, it costs under six bytes an event.
class Row {
public:
    Row() = default;
    /// `members` ascend. `events` must outlive the row.
    Row(const Events& events, Column<EventId> members);

    size_t size() const { return m_members.size(); }
    EventId event(size_t position) const { return m_members[position]; }
    Span span(size_t position) const { return m_events->span(m_members[position]); }
    std::optional<size_t> positionOf(EventId event) const;

    /// The first position whose event starts at `time` or later. O(log distance) from `hint`, which is not past it.
    size_t firstFrom(Nanos time, size_t hint = 0) const;
    /// The first position whose event is still running at `time`, or starts later. O(log n).
    size_t firstReaching(Nanos time) const;

    /// Has the events around each of `times`, which ascend, fetched from memory together. Queries at those times
    /// would otherwise wait for memory one after another.
    void prefetch(std::span<const Nanos> times) const;

    struct Summary {
        Nanos busy = 0;
        Nanos longestTime = -1;
        EventId longest = kNone;
    };
    /// Of the positions from `first` up to `last`. O(log n).
    Summary summarize(size_t first, size_t last) const;
    /// Time covered by events inside `within`. O(log n).
    Nanos busyTime(Span within) const;

private:
    static constexpr size_t kFanOut = 16;
    struct Longest {
        float time = -1; ///< Rounded, which can only confuse events that are all but equally long.
        EventId event = kNone;
    };
    struct Block {
        Nanos busyBefore = 0;
        Longest longest;
    };
    void scan(size_t first, size_t last, Summary& summary) const;
    Longest longestInBlocks(size_t first, size_t last) const;

    const Events* m_events = nullptr;
    Column<EventId> m_members;
    std::vector<Nanos> m_blockStarts;
    std::vector<Block> m_blocks;              ///< One more than there are blocks.
    std::vector<std::vector<Longest>> m_tree; ///< Each level covers kFanOut entries of the one below.
};

/// Puts each of `members`, which ascend, in the first row where it overlaps nothing. Nested ranges thereby get the row
/// of their depth. O(n log rows).
std::vector<Row> packRows(const Events& events, const Column<EventId>& members);
/// The same for all of `events`.
std::vector<Row> packRows(const Events& events);

} // namespace nsx
