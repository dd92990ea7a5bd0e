#pragma once

#include "core/analysis/event_filter.h"
#include "core/timeline/hue.h"

namespace nsx {

struct Timeline;

struct EventRef {
    Index track = 0;
    EventId event;

    bool operator==(const EventRef&) const = default;
};

/// The events that belong with a selected one.
struct EventLinks {
    /// A call and the operations that it launched; at least one of them is the selected event.
    std::optional<EventRef> launch;
    std::vector<EventRef> launched;
    /// The other ranks' calls of the same collective.
    std::vector<EventRef> partners;
};

struct EventDetails {
    struct Fact {
        const char* title; ///< In English; the window translates it.
        QString value;
    };
    QString title;
    std::vector<Fact> facts;
    /// For a kernel, a shell command that has Nsight Compute profile this very launch.
    QString ncuCommand;
};
using Facts = std::vector<EventDetails::Fact>;

/// How one kind of event is drawn, counted and exported.
struct TrackStyle {
    /// Which searches count its events. The others only light them, as they repeat what another track holds.
    enum Counted { Always, ByPartOnly, Never };

    bool isRange = false;   ///< Without a part, it bears the colour of ranges rather than that of calls.
    bool isInstant = false; ///< It has no duration, and is drawn at full height.
    bool isFaint = false;   ///< Unless lit, it is drawn only where there is room for its label.
    bool nests = false;     ///< The events of the lane's rows mostly nest, as a stack does.
    bool isNamed = true;    ///< Whether an event's name is its own, and worth showing whole.
    Counted counted = Always;
    const char* exportSuffix = ""; ///< Tells it from the lane's other tracks in an export.
};

/// One list of events that describes itself: its labels, its colours and what a click shows. Nothing else knows what
/// kinds of event there are. Immutable, and it must not outlive its timeline.
class TrackModel {
public:
    /// It has one of the two: `rank` for what a GPU did, and `thread` for what the host did.
    struct Owner {
        std::optional<RankId> rank;
        std::optional<ThreadId> thread;
    };

    TrackModel(const Timeline& timeline, Owner whose, TrackStyle look);
    virtual ~TrackModel() = default;

    const Owner owner;
    const TrackStyle style;

    virtual const Events& events() const = 0;
    /// The text on an event's bar. By default its name.
    virtual QString label(EventId event) const;
    /// What stands on a bar that is too short for its label. Empty to have the label cut off instead.
    virtual QString shortLabel(EventId /*event*/) const { return {}; }
    virtual Nanos labelStart(EventId event) const { return events().start[event]; }
    /// What a filter by category, or by role, finds an event under.
    virtual std::optional<Part> part(EventId /*event*/) const { return std::nullopt; }
    virtual std::optional<Role> role(EventId /*event*/) const { return std::nullopt; }
    /// Whether a filter by stack finds it.
    virtual bool isAmong(EventId /*event*/, const StackMatches& /*matches*/) const { return false; }
    /// Whose colour it bears. By default its part's.
    virtual std::optional<Hue> hue(EventId event) const { return part(event); }
    /// Adds to a tooltip, after the duration. It must be quick.
    virtual void addBriefFacts(EventId /*event*/, Facts& /*facts*/) const {}
    /// Adds to what a click shows, after the start. It may read files.
    virtual void addDetails(EventId /*event*/, EventDetails& /*details*/) const {}
    virtual EventLinks links(EventRef /*ref*/) const { return {}; }

protected:
    /// An event's name, cut to what a bar could show.
    std::string_view nameOf(EventId event) const;

    const Timeline& m_timeline;
    const Run& m_run;
    const Trace& m_trace;
};

} // namespace nsx
