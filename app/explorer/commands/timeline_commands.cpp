#include "app/explorer/commands/timeline_commands.h"

#include "app/explorer/controls/search_box.h"
#include "app/explorer/main_window.h"

#include <QInputDialog>
#include <QMenu>

namespace nsx {

void TimelineCommands::addZooming(QMenu& menu) {
    constexpr double kZoom = 1.5;
    const auto zoom = [this](double factor) {
        return [this, factor] { run().viewport().zoom(factor, m_window.focusedView().timeOfInterest()); };
    };
    const auto pan = [this](int direction) {
        return [this, direction] { run().viewport().pan(direction * run().viewport().span().length() / 8); };
    };
    addForTimeline(menu, {"zoomIn", tr("Zoom in"), {Qt::Key_W, Qt::Key_Plus, Qt::Key_Equal}, zoom(kZoom)});
    addForTimeline(menu, {"zoomOut", tr("Zoom out"), {Qt::Key_S, Qt::Key_Minus}, zoom(1 / kZoom)});
    addForTimeline(menu, {"panLeft", tr("Pan left"), {Qt::Key_A, Qt::Key_Left}, pan(-1)});
    addForTimeline(menu, {"panRight", tr("Pan right"), {Qt::Key_D, Qt::Key_Right}, pan(1)});
    addForTimeline(menu, {"fitSelection",
                          tr("Fit the selection"),
                          {Qt::Key_F},
                          [this] { run().viewport().fit(run().selectedTime().value_or(Span())); },
                          [this] { return run().selectedTime().has_value(); }});
    addForTimeline(menu, {"fitAll", tr("Show everything"), {Qt::Key_0}, [this] { run().viewport().showEverything(); }});
    addForTimeline(menu,
                   {"back", tr("Back to the previous zoom"), {Qt::Key_Backspace}, [this] { run().viewport().back(); }});
}

void TimelineCommands::addLanes(QMenu& menu) {
    const auto editing = [this](const std::function<void(LaneState&)>& edit) {
        return [this, edit] {
            LaneState lanes = run().lanes();
            edit(lanes);
            run().setLanes(lanes);
        };
    };
    const auto onLane = [this, editing](const std::function<void(LaneState&, const QString&)>& edit) {
        return editing([this, edit](LaneState& lanes) {
            if (const auto lane = m_window.focusedView().laneOfInterest())
                edit(lanes, run().timeline()->lanes[*lane].key);
        });
    };
    const auto togglingGroup = [this, editing](QSet<QString> LaneState::*keys) {
        return editing([this, keys](LaneState& lanes) {
            if (const Index group = m_window.focusedView().groupOfInterest(); group < run().timeline()->groups.size())
                toggle(lanes.*keys, run().timeline()->groups[group].key);
        });
    };
    addForTimeline(
        menu,
        {"pin", tr("Pin or unpin the lane"), {Qt::CTRL | Qt::Key_P}, onLane([](LaneState& lanes, const QString& key) {
             if (!lanes.pinnedLanes.removeOne(key))
                 lanes.pinnedLanes << key;
         })});
    addForTimeline(menu,
                   {"hideLane", tr("Hide the lane"), {Qt::Key_X}, onLane([](LaneState& lanes, const QString& key) {
                        lanes.pinnedLanes.removeOne(key);
                        lanes.hiddenLanes << key;
                    })});
    addForTimeline(menu, {"unfoldLane",
                          tr("Show all or fewer of the lane's rows"),
                          {Qt::Key_E},
                          onLane([](LaneState& lanes, const QString& key) { toggle(lanes.unfoldedLanes, key); })});
    const auto resizing = [this](int by) { return [this, by] { m_window.focusedView().resizeLane(by); }; };
    addForTimeline(menu, {"tallerLane", tr("Make the lane taller"), {Qt::Key_T}, resizing(16)});
    addForTimeline(menu, {"shorterLane", tr("Make the lane shorter"), {Qt::SHIFT | Qt::Key_T}, resizing(-16)});
    addForTimeline(menu, {"fitLanes", tr("Fit all lanes to the room"), {}, editing([](LaneState& lanes) {
                              lanes.heights.clear();
                          })});
    addForTimeline(menu,
                   {"foldGroup", tr("Fold or unfold the rank"), {Qt::Key_C}, togglingGroup(&LaneState::foldedGroups)});
    addForTimeline(
        menu,
        {"hostLanes", tr("Show or hide its host threads"), {Qt::Key_H}, togglingGroup(&LaneState::groupsWithHost)});
    addForTimeline(menu, {"quietLanes",
                          tr("Show or hide its quiet threads and counters"),
                          {Qt::Key_Q},
                          togglingGroup(&LaneState::groupsWithQuietLanes)});
    addForTimeline(
        menu, {"foldAll", tr("Fold or unfold all ranks"), {Qt::SHIFT | Qt::Key_C}, editing([this](LaneState& lanes) {
                   const bool isAnyOpen =
                       size_t(std::exchange(lanes.foldedGroups, {}).size()) < run().timeline()->groups.size();
                   for (size_t i = 0; isAnyOpen && i < run().timeline()->groups.size(); ++i)
                       lanes.foldedGroups << run().timeline()->groups[i].key;
               })});
    addForTimeline(menu,
                   {"showLanes", tr("Show the hidden lanes"), {Qt::SHIFT | Qt::Key_X}, editing([](LaneState& lanes) {
                        lanes.hiddenLanes.clear();
                    })});
}

void TimelineCommands::addPathSwitch(QMenu& menu) {
    QAction* action = addForTimeline(menu, {"criticalPath",
                                            tr("Critical path"),
                                            {Qt::Key_P},
                                            [this] { run().showPath(!run().showsPath()); },
                                            [this] { return run().hasPath(); }});
    action->setCheckable(true);
    action->setToolTip(tr("Light what each step waits for, and dim the rest"));
    connect(&m_session, &Session::highlightChanged, action, [this, action] { action->setChecked(run().showsPath()); });
}

void TimelineCommands::revealIfAny(std::optional<EventRef> event) {
    if (event)
        run().reveal(*event);
}

void TimelineCommands::addGoing(QMenu& menu, SearchBox& search) {
    const auto along = [this](int offset) {
        return [this, offset] {
            const auto event = run().selectedEvent();
            revealIfAny(event ? run().timeline()->neighbour(*event, offset)
                              : m_window.focusedView().eventInNextRow(true));
        };
    };
    const auto across = [this](bool isDownward) {
        return [this, isDownward] { revealIfAny(m_window.focusedView().eventInNextRow(isDownward)); };
    };
    const Condition hasSteps = [this] { return run().isOpen() && !run().run().steps.list.empty(); };
    add(menu, {"find", tr("&Find"), {QKeySequence::Find}, [&search] { search.activate(); }, m_isOpen});
    add(menu, {"nextMatch", tr("Next match"), {Qt::Key_F3}, [&search] { search.step(true); }, m_isOpen});
    add(menu,
        {"previousMatch", tr("Previous match"), {Qt::SHIFT | Qt::Key_F3}, [&search] { search.step(false); }, m_isOpen});
    menu.addSeparator();
    addForTimeline(menu, {"previousEvent", tr("Previous event"), {Qt::Key_Comma}, along(-1)});
    addForTimeline(menu, {"nextEvent", tr("Next event"), {Qt::Key_Period}, along(1)});
    addForTimeline(menu, {"eventAbove", tr("The event above"), {Qt::SHIFT | Qt::Key_Up}, across(false)});
    addForTimeline(menu, {"eventBelow", tr("The event below"), {Qt::SHIFT | Qt::Key_Down}, across(true)});
    addForTimeline(menu, {"followLink",
                          tr("To its launch, or to what it launched"),
                          {Qt::Key_L},
                          [this] { run().followLink(); },
                          [this] { return run().linkedEvent().has_value(); }});
    addForTimeline(
        menu, {"previousStep", tr("Previous step"), {Qt::Key_BracketLeft}, [this] { m_session.step(-1); }, hasSteps});
    addForTimeline(menu,
                   {"nextStep", tr("Next step"), {Qt::Key_BracketRight}, [this] { m_session.step(1); }, hasSteps});
    addForTimeline(menu, {"clear", tr("Clear the selection"), {Qt::Key_Escape}, [this] {
                              run().select({});
                              m_session.setSearch({m_session.search().by});
                              m_session.light({});
                          }});
}

void TimelineCommands::addMarks(QMenu& menu) {
    addForTimeline(menu, {"mark", tr("Mark this time, or edit its mark…"), {Qt::Key_M}, [this] { editMark(); }});
    addForTimeline(menu, {"nextMark", tr("Next mark"), {Qt::Key_N}, [this] { goToNextMark(); }});
    addForTimeline(menu, {"clearMarks", tr("Remove all marks"), {}, [this] { run().setMarks({}); }});
}

std::optional<size_t> TimelineCommands::markAtHand() {
    const TimelineView& view = m_window.focusedView();
    const std::vector<Mark>& marks = run().marks();
    const auto found = std::find_if(marks.begin(), marks.end(), [&](const Mark& mark) {
        return std::abs(view.scene().xOf(mark.time) - view.scene().xOf(view.timeOfInterest())) <= 6;
    });
    return found == marks.end() ? std::nullopt : std::optional(size_t(found - marks.begin()));
}

void TimelineCommands::editMark() {
    std::vector<Mark> marks = run().marks();
    const size_t index = markAtHand().value_or(marks.size());
    if (index == marks.size())
        marks.push_back({m_window.focusedView().timeOfInterest(), tr("Mark %1").arg(index + 1)});
    bool isAccepted = false;
    marks[index].note = QInputDialog::getText(&m_window, tr("Mark"), tr("A note. Leave it empty to remove the mark."),
                                              QLineEdit::Normal, marks[index].note, &isAccepted);
    std::erase_if(marks, [](const Mark& mark) { return mark.note.isEmpty(); });
    if (isAccepted)
        run().setMarks(marks);
}

void TimelineCommands::goToNextMark() {
    const std::vector<Mark>& marks = run().marks();
    if (marks.empty())
        return;
    const Span view = run().viewport().span();
    const auto next = std::find_if(marks.begin(), marks.end(),
                                   [&](const Mark& mark) { return mark.time > view.middle() + view.length() / 100; });
    run().viewport().show(view.shifted((next == marks.end() ? marks.front() : *next).time - view.middle()));
}

} // namespace nsx
