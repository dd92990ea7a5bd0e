#pragma once

#include "core/analysis/event_filter.h"
#include "core/analysis/stats/statistics.h"
#include "core/timeline/timeline.h"

namespace nsx {

/// The events that pass a filter, as rows of their own, so that drawing and stepping through them cost what the
/// timeline's rows cost.
class Highlight {
public:
    Highlight(TimelinePtr timeline, EventFilter filter);

    const EventFilter& filter() const { return m_filter; }
    const Row& row(Index track) const { return m_rows[track] ? *m_rows[track] : m_timeline->tracks[track].row; }
    /// A range counts once, though it is lit on the host and on the GPU.
    int64_t count() const { return m_count; }

    /// The next match in order of time, or the previous one, wrapping around. Without `current`, from `time`.
    std::optional<EventRef> step(std::optional<EventRef> current, Nanos time, bool forward) const;
    /// Counts from 1.
    int64_t ordinal(EventRef match) const;

    /// Of the matches that start within `span`. O(matches).
    Durations durations(Span span) const;
    /// The match within `span` whose duration is nearest `duration`. O(matches).
    std::optional<EventRef> nearest(Span span, double duration) const;

private:
    template <typename Visit>
    void forEachCounted(Span span, const Visit& visit) const;
    /// How many of a track's matches come before `ref`, in order of start, track and position.
    size_t countBefore(Index track, Nanos time, std::optional<EventRef> ref) const;

    TimelinePtr m_timeline;
    EventFilter m_filter;
    std::vector<std::optional<Row>> m_rows; ///< By track; nothing where all of it matches.
    std::vector<Index> m_counted;           ///< Tracks.
    int64_t m_count = 0;
};
using HighlightPtr = std::shared_ptr<const Highlight>;

} // namespace nsx
