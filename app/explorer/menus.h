#pragma once

#include "app/explorer/file_commands.h"

#include <QKeySequence>

class QAction;
class QMenu;

namespace nsx {

class MainWindow;
class TimelineView;

/// Every action of the window, with its menu and its keys.
class Menus : public QObject {
    Q_OBJECT
public:
    Menus(MainWindow& window, Session& session, FileCommands& files);

    QAction* action(const char* name) const;
    QMenu* analysisMenu() const { return m_analysisMenu; }

private:
    using Condition = std::function<bool()>;
    struct Command {
        const char* name;
        QString text;
        QList<QKeySequence> keys;
        std::function<void()> perform;
        Condition isEnabled;
    };
    QAction* add(QMenu& menu, Command command);
    /// Its keys act only while a timeline has the focus, since they are single letters.
    QAction* addForTimeline(QMenu& menu, Command command);
    void addFileMenu();
    void addViewMenu();
    void addGoMenu();
    void addAnalysisMenu();
    void askForStepPattern();
    void refresh();

    OpenRun& run() { return m_session.focused(); }
    std::optional<Span> selectedTime();

    MainWindow& m_window;
    Session& m_session;
    FileCommands& m_files;
    Condition m_isOpen;
    QMenu* m_analysisMenu = nullptr;
    std::vector<std::pair<QAction*, Condition>> m_conditions;
};

} // namespace nsx
