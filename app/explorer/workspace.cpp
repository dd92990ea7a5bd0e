#include "app/explorer/workspace.h"

#include "app/explorer/controls/lit_histogram.h"
#include "app/explorer/tab_room.h"
#include "app/explorer/tabs/comparison_tabs.h"
#include "app/explorer/tabs/run_tabs.h"
#include "widgets/base/layouts.h"
#include "widgets/panels/comparison_panel.h"
#include "widgets/panels/explanation_panel.h"
#include "widgets/panels/verdict_bar.h"

#include <QDockWidget>
#include <QSplitter>
#include <QStackedWidget>

namespace nsx {

Workspace::Workspace(Session& session)
    : m_session(session), m_verdict(new VerdictBar), m_docks(new QMainWindow),
      m_baselinePane(new RunPane(session, session.baseline())), m_pane(new RunPane(session, session.run())),
      m_explanation(new ExplanationPanel), m_comparison(new ComparisonPanel), m_sidePanels(new QStackedWidget),
      m_tabs(new QStackedWidget), m_histogram(new LitHistogram(session, this)) {
    auto* timelines = new QSplitter(Qt::Vertical);
    timelines->addWidget(m_baselinePane);
    timelines->addWidget(m_pane);
    timelines->setChildrenCollapsible(false);
    m_sidePanels->addWidget(m_explanation);
    m_sidePanels->addWidget(m_comparison);
    m_tabs->addWidget(new RunTabs(session));
    m_tabs->addWidget(new ComparisonTabs(session));
    for (const SessionTabs* tabs : m_tabs->findChildren<SessionTabs*>())
        connect(tabs, &SessionTabs::currentChanged, this, &Workspace::followTabs);
    m_docks->setWindowFlags(Qt::Widget);
    m_docks->setCentralWidget(timelines);
    m_docks->setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    addDock("explanation", tr("Explanation"), m_sidePanels, Qt::RightDockWidgetArea);
    addDock("tables", tr("Tables"), m_tabs, Qt::BottomDockWidgetArea);
    m_tabRoom = new TabRoom(*m_docks, *m_docks->findChild<QDockWidget*>("tables"));
    stackIn(*this, {m_verdict, m_docks});

    connect(&session, &Session::explanationChanged, this, &Workspace::refresh);
    connect(&session, &Session::comparisonChanged, this, &Workspace::refresh);
    connect(&session, &Session::opened, this, &Workspace::shareTimelineHeight);
    connectFindings();
}

void Workspace::connectFindings() {
    connect(m_explanation, &ExplanationPanel::eventsWanted, &m_session, &Session::goTo);
    connect(m_comparison, &ComparisonPanel::eventsWanted, &m_session, &Session::goTo);
    connect(m_explanation, &ExplanationPanel::viewWanted, this, &Workspace::openView);
    connect(m_comparison, &ComparisonPanel::viewWanted, this, &Workspace::openView);
    connect(m_explanation, &ExplanationPanel::findingWanted, this,
            [this](const Finding& finding) { m_session.focused().showFinding(finding); });
    connect(m_explanation, &ExplanationPanel::fixWanted, this, &Workspace::tryFix);
}

void Workspace::tryFix(const Edits& edits) {
    m_session.showComparison(false);
    openView({view_key::kScenarios});
    emit m_session.fixWanted(edits);
}

void Workspace::shareTimelineHeight() {
    // Evenly but for a little, so that the run with fewer lanes is not squeezed where neither fits.
    constexpr int kEven = 400;
    static_cast<QSplitter&>(timelines())
        .setSizes({m_baselinePane->view().scene().layout.leastHeight() + kEven,
                   m_pane->view().scene().layout.leastHeight() + kEven});
}

SessionTabs& Workspace::tabs() {
    return *static_cast<SessionTabs*>(m_tabs->currentWidget());
}

SessionTabs& Workspace::runTabs() {
    return *static_cast<SessionTabs*>(m_tabs->widget(0));
}

SidePanel& Workspace::findings() {
    return *static_cast<SidePanel*>(m_sidePanels->currentWidget());
}

void Workspace::openView(const Lead& lead) {
    emit m_session.viewWanted(lead);
    focusTabs();
}

void Workspace::focusTabs() {
    m_docks->findChild<QDockWidget*>("tables")->show();
    tabs().focusPage();
}

TimelineView& Workspace::focusedView() {
    return (&m_session.focused() == &m_session.baseline() ? m_baselinePane : m_pane)->view();
}

void Workspace::addDock(const char* name, const QString& title, QWidget* content, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(name);
    dock->setTitleBarWidget(new QWidget);
    dock->setWidget(content);
    m_docks->addDockWidget(area, dock);
}

void Workspace::resetLayout() {
    for (QDockWidget* dock : m_docks->findChildren<QDockWidget*>()) {
        const bool isAtSide = m_docks->dockWidgetArea(dock) == Qt::RightDockWidgetArea;
        dock->show();
        m_docks->resizeDocks({dock},
                             {isAtSide ? std::clamp(window()->width() / 4, 320, 440) : window()->height() * 31 / 100},
                             isAtSide ? Qt::Horizontal : Qt::Vertical);
    }
}

void Workspace::followTabs() {
    m_histogram->setTab(tabs().currentTable());
    m_tabRoom->setNeeded(tabs().wantsHeight());
}

QMainWindow& Workspace::docksToStore() {
    // A tall page would not let the dock shrink.
    tabs().showQuestion(SessionTabs::Where);
    m_tabRoom->takeBack();
    return *m_docks;
}

void Workspace::refresh() {
    const OpenRun& run = m_session.focused();
    m_sidePanels->setCurrentIndex(m_session.showsComparison() ? 1 : 0);
    m_tabs->setCurrentIndex(m_sidePanels->currentIndex());
    followTabs();
    if (m_session.showsComparison()) {
        m_verdict->setVerdict(m_session.comparison()->verdict);
        m_comparison->setComparison(*m_session.comparison());
    } else if (run.isOpen()) {
        m_verdict->setVerdict(run.explanation()->verdict);
        m_explanation->setExplanation(*run.explanation());
    }
}

} // namespace nsx
