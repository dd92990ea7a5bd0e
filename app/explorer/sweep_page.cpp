#include "app/explorer/sweep_page.h"

#include "core/tables/sweep/sweep_table.h"
#include "widgets/base/labels.h"
#include "widgets/base/layouts.h"
#include "widgets/panels/sweep_charts_panel.h"
#include "widgets/panels/sweep_notes_panel.h"
#include "widgets/panels/verdict_bar.h"
#include "widgets/tables/table_view.h"

#include <QAction>
#include <QScrollBar>
#include <QToolBar>

namespace nsx {

SweepPage::SweepPage(Session& session)
    : m_session(session), m_verdict(new VerdictBar), m_table(new TableView), m_charts(new SweepChartsPanel),
      m_notes(new SweepNotesPanel) {
    m_table->setAccessibleName(tr("The sweep's runs"));
    setFocusProxy(m_table);
    auto* runs = new QWidget;
    QWidget* commands = buildCommandRow();
    stackIn(*runs, {commands, m_table});
    auto* below = new QSplitter;
    below->addWidget(m_charts);
    below->addWidget(m_notes);
    below->setSizes({3100, 900});
    auto* page = new QSplitter(Qt::Vertical);
    page->addWidget(runs);
    page->addWidget(below);
    page->setChildrenCollapsible(false);
    page->setStretchFactor(1, 1);
    stackIn(*this, {m_verdict, page});

    connect(m_table, &TableView::rowActivated, this, &SweepPage::openChosen);
    connect(m_charts, &SweepChartsPanel::rowClicked, this, [this](size_t row) { m_table->choose({row}); });
    connect(&session, &Session::sweepChanged, this, &SweepPage::refresh);
    connect(this, &SweepPage::runsChanged, page, [this, page, commands] {
        const int rows = (int(m_shown.size()) + 2) * m_table->sizeHintForRow(0);
        const int height = std::min(commands->sizeHint().height() + rows, window()->height() * 45 / 100);
        page->setSizes({height, window()->height() - height});
    });
}

QWidget* SweepPage::buildCommandRow() {
    auto* bar = new QToolBar;
    const auto add = [&](const char* name, const QString& text, const QString& tip, size_t rows,
                         const std::function<void()>& perform) {
        QAction* action = m_table->addAction(text, this, perform);
        action->setObjectName(name);
        action->setToolTip(tip);
        bar->addAction(action);
        bar->widgetForAction(action)->setAccessibleName(text);
        const auto enable = [this, action, rows] { action->setEnabled(m_table->chosenRows().size() == rows); };
        connect(m_table, &TableView::rowChosen, action, enable);
        connect(this, &SweepPage::runsChanged, action, enable);
    };
    add("openChosen", tr("Open the run"), tr("Show the chosen run's timeline and findings"), 1,
        [this] { openChosen(); });
    add("compareChosen", tr("Compare the two"), tr("Set the two chosen runs side by side"), 2,
        [this] { openChosen(); });
    add("makeReference", tr("Make it the reference"), tr("Measure the other runs against the chosen one"), 1,
        [this] { m_session.sweep().setReference(m_shown[m_table->chosenRows().front()].name); });
    QLabel* hint = muted(plainLabel());
    hint->setText(tr("A double click opens a run. Ctrl+click chooses a second."));
    hint->setIndent(8);
    bar->addWidget(hint);
    return bar;
}

void SweepPage::openChosen() {
    if (const std::vector<size_t> rows = m_table->chosenRows(); rows.size() == 1 || rows.size() == 2)
        m_session.openFromSweep(rows);
}

void SweepPage::refresh() {
    const Sweep& sweep = m_session.sweep().sweep();
    std::vector<ListedRun> listed;
    for (const SweptRun& run : m_session.sweep().runs())
        listed.push_back(run.listed());
    const bool areSameRuns = std::exchange(m_shown, listed) == listed;
    const std::vector<size_t> chosen = m_table->chosenRows();
    const int scrolled = m_table->verticalScrollBar()->value();
    m_table->setTable(sweepTable(sweep));
    if (areSameRuns) {
        m_table->choose(chosen);
        m_table->verticalScrollBar()->setValue(scrolled);
    } else {
        emit runsChanged();
    }
    m_verdict->setVerdict(sweep.verdict);
    m_charts->setSweep(sweep);
    m_notes->setSweep(sweep);
}

} // namespace nsx
