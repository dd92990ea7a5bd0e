#pragma once

#include "app/explorer/commands/command_set.h"
#include "app/explorer/commands/file_commands.h"

namespace nsx {

class SearchBox;

/// The menu bar, and the timeline's context menu.
class Menus : public CommandSet {
    Q_OBJECT
public:
    Menus(MainWindow& window, Session& session, FileCommands& files, SearchBox& search);

    QAction* action(const char* name) const;
    QMenu* analysisMenu() const { return m_analysisMenu; }

protected:
    /// While a menu is open its keys are its own, though the timeline keeps the focus.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addFileMenu();
    void addRecentRuns(QMenu& menu);
    void addAppearance(QMenu& menu);
    void addLanguages(QMenu& menu);
    void addAnalysisMenu();
    void addCompareMenu();
    void addHelpMenu();
    void addContextMenu();
    void askForStepPattern();

    FileCommands& m_files;
    QMenu* m_analysisMenu = nullptr;
};

} // namespace nsx
