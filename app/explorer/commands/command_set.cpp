#include "app/explorer/commands/command_set.h"

#include "app/explorer/main_window.h"

#include <QMenu>

namespace nsx {

CommandSet::CommandSet(MainWindow& window, Session& session)
    : QObject(&window), m_window(window), m_session(session), m_isOpen([&session] { return session.run().isOpen(); }) {}

QAction* CommandSet::add(QMenu& menu, const Command& command) {
    QAction* action = menu.addAction(command.text, this, command.perform);
    action->setObjectName(command.name);
    action->setShortcuts(command.keys);
    action->setToolTip(command.tip);
    if (command.isEnabled) {
        const auto refresh = [action, isEnabled = command.isEnabled] { action->setEnabled(isEnabled()); };
        for (const auto signal : {&Session::opened, &Session::sweepChanged, &Session::comparisonChanged,
                                  &Session::selectionChanged, &Session::highlightChanged})
            connect(&m_session, signal, action, refresh);
        refresh();
    }
    return action;
}

QAction* CommandSet::addForTimeline(QMenu& menu, Command command) {
    if (!command.isEnabled)
        command.isEnabled = m_isOpen;
    QAction* action = add(menu, command);
    action->setShortcutContext(Qt::WidgetShortcut);
    for (TimelineView* view : m_window.findChildren<TimelineView*>())
        view->addAction(action);
    return action;
}

} // namespace nsx
