#pragma once

#include "app/explorer/file_commands.h"
#include "app/explorer/run_pane.h"

#include <QMainWindow>

class QStackedWidget;

namespace nsx {

class Banner;
class ExplanationPanel;
class Menus;
class VerdictBar;

/// Puts the panels together around one session.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(Session& session);

    TimelineView& focusedView();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* buildWorkspace();
    QDockWidget* addDock(const char* name, const QString& title, QWidget* content, Qt::DockWidgetArea area);
    void buildToolBar();
    void showRun();
    void showError(const Error& error);

    Session& m_session;
    FileCommands m_files;
    Banner* m_banner;
    VerdictBar* m_verdict;
    QStackedWidget* m_pages;
    /// A main window of its own, so that its docks stand under the verdict.
    QMainWindow* m_docks;
    RunPane* m_pane;
    ExplanationPanel* m_explanation;
    Menus* m_menus = nullptr;
};

} // namespace nsx
