#pragma once

#include "core/timeline/counter_row.h"
#include "core/timeline/track_model.h"

namespace nsx {

/// One row of one model's events.
struct Track {
    const TrackModel* model = nullptr;
    const Events* events = nullptr; ///< The model's, at hand for drawing.
    int level = 0;                  ///< Its row within the lane. Tracks that share one are drawn in order.
    Row row;
    Index lane = 0;
};

struct Lane {
    QString key;       ///< Names the lane in a saved view.
    const char* title; ///< In English, with %1 for `argument`; the window translates it.
    QString argument;
    Index group = 0;
    std::vector<Index> tracks;
    std::shared_ptr<const CounterRow> counter; ///< In place of tracks.
    int levels = 0;
    int foldedLevels = 0; ///< How many are shown until the user asks for all.
    bool isHost = false;
    bool isQuiet = false;   ///< Shown only on request.
    bool showsLoad = false; ///< The height of what it draws is a measure, so it gains most from more room.
    bool isSummary = false; ///< A folded group still shows its first level.
};

/// A rank with its host threads, or a process that has no rank.
struct LaneGroup {
    QString key;
    std::optional<RankId> rank; ///< A place in Trace::devices.
    Index process = 0;
    std::vector<Index> lanes;
};

/// A run as lanes, with the index that answers "what is in this pixel". Immutable.
struct Timeline {
    RunPtr run;
    std::vector<LaneGroup> groups;
    std::vector<Lane> lanes;
    std::vector<Track> tracks;
    std::vector<std::unique_ptr<const TrackModel>> models;
    QHash<NameId, QString> shortNames; ///< Of operations.

    Span span(EventRef ref) const { return tracks[ref.track].events->span(ref.event); }
    NameId name(EventRef ref) const { return tracks[ref.track].events->name[ref.event]; }
    std::optional<EventRef> find(const Events& events, EventId event) const;
    /// The event `offset` places on in the same row.
    std::optional<EventRef> neighbour(EventRef ref, int offset) const;
};
using TimelinePtr = std::shared_ptr<const Timeline>;

TimelinePtr buildTimeline(const RunPtr& run, Progress& progress);

} // namespace nsx
