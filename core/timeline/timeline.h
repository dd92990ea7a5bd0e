#pragma once

#include "core/analysis/run.h"
#include "core/timeline/counter_row.h"

namespace nsx {

enum class TrackKind : uint8_t {
    Operation,
    Projected, ///< An NVTX range, over the operations that it launched.
    Idle,      ///< A long gap, which is drawn only where there is room for its label.
    Wait,      ///< The first part of a collective, drawn over its kernel.
    Range,
    OpenRange,
    Mark,
    Call,        ///< Into CUDA.
    LibraryCall, ///< Into anything else.
};

/// Events that only the timeline needs, made from those of the trace.
struct DerivedEvents : Events {
    struct Origin {
        Index thread = kNone;
        Index index = kNone;
    };
    /// For a projected range, the range. For an idle gap, `index` is its cause, and for a wait, its operation.
    Column<Origin> origin;
};

/// One row of one kind of event.
struct Track {
    TrackKind kind = TrackKind::Operation;
    /// A place in Trace::devices for what the GPU did, and in Trace::threads for what the host did.
    Index owner = 0;
    int level = 0; ///< Its row within the lane. Tracks that share one are drawn in order.
    const Events* events = nullptr;
    Row row;
    Index lane = 0;

    bool isOnGpu() const { return kind < TrackKind::Range; }
    /// Only for the kinds whose events are derived.
    DerivedEvents::Origin origin(Index event) const { return static_cast<const DerivedEvents*>(events)->origin[event]; }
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
    bool isSummary = false; ///< A folded group still shows its first level.
};

/// A rank with its host threads, or a process that has no rank.
struct LaneGroup {
    QString key;
    std::optional<Index> rank; ///< A place in Trace::devices.
    Index process = 0;
    std::vector<Index> lanes;
};

struct EventRef {
    Index track = 0;
    Index event = 0;

    bool operator==(const EventRef&) const = default;
};

/// A run as lanes, with the index that answers "what is in this pixel". Immutable.
struct Timeline {
    RunPtr run;
    std::vector<LaneGroup> groups;
    std::vector<Lane> lanes;
    std::vector<Track> tracks;
    std::vector<std::unique_ptr<DerivedEvents>> derived;
    QHash<NameId, QString> shortNames; ///< Of operations.

    Span span(EventRef ref) const { return tracks[ref.track].events->span(ref.event); }
    NameId name(EventRef ref) const { return tracks[ref.track].events->name[ref.event]; }
    std::optional<EventRef> find(const Events& events, Index event) const;
    /// The event `offset` places on in the same row.
    std::optional<EventRef> neighbour(EventRef ref, int offset) const;
    /// The part whose colour an event bears; nothing for ranges and calls.
    std::optional<Part> partOf(const Track& track, Index event) const;
    /// The text on an event's bar.
    QString label(const Track& track, Index event) const;
    /// Where its label may begin: after the waiting, if that is drawn over it.
    Nanos labelStart(const Track& track, Index event) const;
};
using TimelinePtr = std::shared_ptr<const Timeline>;

TimelinePtr buildTimeline(const RunPtr& run, Progress& progress);

} // namespace nsx
