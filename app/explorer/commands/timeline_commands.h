#pragma once

#include "app/explorer/commands/command_set.h"

namespace nsx {

class SearchBox;

/// The commands that act on the focused timeline.
class TimelineCommands : public CommandSet {
    Q_OBJECT
public:
    TimelineCommands(MainWindow& window, Session& session) : CommandSet(window, session) {}

    void addZooming(QMenu& menu);
    void addLanes(QMenu& menu);
    void addGoing(QMenu& menu, SearchBox& search);
    void addPathSwitch(QMenu& menu);
    void addMarks(QMenu& menu);

private:
    void revealIfAny(std::optional<EventRef> event);
    /// The mark within a few pixels of the time of interest.
    std::optional<size_t> markAtHand();
    void editMark();
    void goToNextMark();
};

} // namespace nsx
