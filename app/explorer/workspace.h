#pragma once

#include "app/explorer/run_pane.h"
#include "widgets/panels/side_panel.h"

#include <QMainWindow>

class QStackedWidget;

namespace nsx {

class ComparisonPanel;
class ExplanationPanel;
class LitHistogram;
class SessionTabs;
class TabRoom;
class VerdictBar;

/// What the window shows while a run is open: the verdict, over the timelines and their docks.
class Workspace : public QWidget {
    Q_OBJECT
public:
    explicit Workspace(Session& session);

    TimelineView& focusedView();
    /// A main window of its own, so that its docks stand under the verdict.
    QMainWindow& docks() { return *m_docks; }

    /// At the sizes that the user gave them.
    QMainWindow& docksToStore();
    QWidget& timelines() { return *m_docks->centralWidget(); }
    /// Of the run or of the comparison, whichever is shown.
    SessionTabs& tabs();
    SessionTabs& runTabs();
    SidePanel& findings();
    /// Shows it in the bottom dock, with the focus.
    void openView(const Lead& lead);
    void focusTabs();
    /// As a new scenario of the focused run.
    void tryFix(const Edits& edits);
    void resetLayout();

private:
    void addDock(const char* name, const QString& title, QWidget* content, Qt::DockWidgetArea area);
    void connectFindings();
    void shareTimelineHeight();
    void followTabs();
    void refresh();

    Session& m_session;
    VerdictBar* m_verdict;
    QMainWindow* m_docks;
    RunPane* m_baselinePane;
    RunPane* m_pane;
    ExplanationPanel* m_explanation;
    ComparisonPanel* m_comparison;
    QStackedWidget* m_sidePanels;
    QStackedWidget* m_tabs;
    LitHistogram* m_histogram;
    TabRoom* m_tabRoom = nullptr;
};

} // namespace nsx
