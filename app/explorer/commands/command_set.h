#pragma once

#include "app/explorer/session/session.h"

#include <QKeySequence>

class QAction;
class QMenu;

namespace nsx {

class MainWindow;

/// A base for those who fill menus: it makes actions, and keeps them enabled or not as the session changes.
class CommandSet : public QObject {
    Q_OBJECT
protected:
    using Condition = std::function<bool()>;
    struct Command {
        const char* name;
        QString text;
        QList<QKeySequence> keys;
        std::function<void()> perform;
        Condition isEnabled;
        QString tip; ///< For one that has a button, or that the palette should find by other words.
    };
    CommandSet(MainWindow& window, Session& session);

    QAction* add(QMenu& menu, const Command& command);
    /// Its keys act only while a timeline has the focus, since they are single letters. It needs an open run.
    QAction* addForTimeline(QMenu& menu, Command command);

    OpenRun& run() { return m_session.focused(); }

    MainWindow& m_window;
    Session& m_session;
    const Condition m_isOpen;
};

} // namespace nsx
