#pragma once

#include "app/explorer/session/session.h"

#include <QWidget>

namespace nsx {

class SweepChartsPanel;
class SweepNotesPanel;
class TableView;
class VerdictBar;

/// What the window shows of a sweep: the verdict, over the runs and their charts.
class SweepPage : public QWidget {
    Q_OBJECT
public:
    explicit SweepPage(Session& session);

signals:
    /// They are other runs, and not only more of them read.
    void runsChanged();

private:
    /// Its commands are in the table's menu too.
    QWidget* buildCommandRow();
    void openChosen();
    void refresh();

    Session& m_session;
    VerdictBar* m_verdict;
    TableView* m_table;
    SweepChartsPanel* m_charts;
    SweepNotesPanel* m_notes;
    std::vector<ListedRun> m_shown; ///< While they are the same, the user's choice of rows is kept.
};

} // namespace nsx
