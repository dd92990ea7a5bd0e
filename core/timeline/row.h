#pragma once

#include "core/trace/events.h"

#include <optional>
#include <span>

namespace nsx {

/// Events that never overlap, so starts and ends are both sorted. Positions count the row's own events. With its index,
/// a tree of blocks with running sums and maxima, it costs about three bytes an event, and ten more if it is sparse.
class Row {
public:
    Row() = default;
    /// `members` ascend. `events` must outlive the row.
    Row(const Events& events, const Column<EventId>& members);

    size_t size() const { return m_offsets.size(); }
    EventId event(size_t position) const { return EventId(m_blockFirsts[position / kFanOut] + m_offsets[position]); }
    Span span(size_t position) const {
        return isSparse() ? Span{m_starts[position], m_ends[position]} : m_events->span(event(position));
    }
    std::optional<size_t> positionOf(EventId wanted) const;

    /// The first position whose event starts at `time` or later. O(log distance) from `hint`, which is not past it.
    size_t firstFrom(Nanos time, size_t hint = 0) const;
    /// The first position whose event is still running at `time`, or starts later. O(log n).
    size_t firstReaching(Nanos time) const;

    /// A position just before some time, and after a hint, which was found without reading any event.
    struct Cut {
        size_t position = 0;
        Nanos start = 0; ///< Of the event there.
        Nanos busy = 0;  ///< About how much of the time from then until the time asked for.
    };
    /// Nothing unless the events around `time` are so dense that a block of them takes at most `slack`. It tries the
    /// largest blocks of up to `mostEvents` first, since those lie closest in memory. `hint` is as for `firstFrom`.
    std::optional<Cut> cutNear(Nanos time, Nanos slack, size_t mostEvents, size_t hint) const;

    /// Has the events around each of `times`, which ascend, fetched from memory together. Queries at those times
    /// would otherwise wait for memory one after another. It skips those that `cutNear` does not read.
    void prefetch(std::span<const Nanos> times, Nanos slack) const;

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
    static constexpr size_t kFanOutBits = 4;
    static constexpr size_t kFanOut = 1 << kFanOutBits;
    /// A duration above its event, so that the larger number is the longer event; 0 for none. The duration is rounded,
    /// which can only confuse events that are all but equally long.
    using Longest = uint64_t;
    /// A block of the first level has kFanOut events, and one of any other kFanOut blocks of the level below.
    struct Level {
        std::vector<Nanos> starts;
        std::vector<Nanos> busyBefore;
        std::vector<Longest> longest;

        /// How many blocks start before `time`.
        size_t blocksBefore(Nanos time, size_t atLeast) const;
    };
    static Level levelAbove(const Level& below);

    bool isSparse() const { return !m_starts.empty(); }
    void scan(size_t first, size_t last, Summary& summary) const;
    void addBlocks(size_t first, size_t last, Summary& summary) const;

    const Events* m_events = nullptr;
    std::vector<EventId> m_blockFirsts;
    PackedColumn<Index> m_offsets; ///< Each event, less the first of its block.
    /// A copy of the times, where the events lie so far apart in their list that each would be a miss of the cache.
    PackedColumn<Nanos> m_starts;
    PackedColumn<Nanos> m_ends;
    std::vector<Level> m_levels = std::vector<Level>(1);
};

/// Puts each of `members`, which ascend, in the first row where it overlaps nothing. Nested ranges thereby get the row
/// of their depth. O(n log rows).
std::vector<Row> packRows(const Events& events, const Column<EventId>& members);
/// The same for all of `events`.
std::vector<Row> packRows(const Events& events);

} // namespace nsx
