#pragma once

#include "core/timeline/timeline.h"

namespace nsx {

/// The events that belong with a selected one.
struct EventLinks {
    /// A call and the operations that it launched; at least one of them is the selected event.
    std::optional<EventRef> launch;
    std::vector<EventRef> launched;
    /// The other ranks' calls of the same collective.
    std::vector<EventRef> partners;
};
EventLinks linksOf(const Timeline& timeline, EventRef ref);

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
/// Name, duration and category, for a tooltip.
EventDetails briefDetails(const Timeline& timeline, EventRef ref);
/// Everything known. For a kernel this reads the export, so call it off the interface thread.
EventDetails fullDetails(const Timeline& timeline, EventRef ref);

} // namespace nsx
