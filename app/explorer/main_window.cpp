#include "app/explorer/main_window.h"

#include "app/explorer/lit_histogram.h"
#include "app/explorer/menus.h"
#include "app/explorer/progress_strip.h"
#include "app/explorer/run_tabs.h"
#include "app/explorer/window_chip.h"
#include "widgets/panels/banner.h"
#include "widgets/panels/explanation_panel.h"
#include "widgets/panels/verdict_bar.h"
#include "widgets/theme.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QDropEvent>
#include <QLabel>
#include <QMimeData>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>

namespace nsx {
namespace {

QStringList localFiles(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

QWidget* column(std::initializer_list<QWidget*> widgets) {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
    layout->setStretch(layout->count() - 1, 1);
    return page;
}

} // namespace

MainWindow::MainWindow(Session& session)
    : m_session(session), m_files(session, *this), m_banner(new Banner), m_verdict(new VerdictBar),
      m_pages(new QStackedWidget), m_docks(new QMainWindow), m_pane(new RunPane(session.run())),
      m_explanation(new ExplanationPanel) {
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    QLabel* empty = theme::muted(theme::plainLabel(1.4));
    empty->setText(tr("Drop an Nsight Systems export here"));
    empty->setAlignment(Qt::AlignCenter);
    m_pages->addWidget(empty);
    m_pages->addWidget(buildWorkspace());
    setCentralWidget(column({m_banner, new ProgressStrip(session), m_pages}));
    m_menus = new Menus(*this, session, m_files);
    buildToolBar();

    connect(&session, &Session::explanationChanged, this, &MainWindow::showRun);
    connect(&session, &Session::failed, this, &MainWindow::showError);
    connect(&session, &Session::opened, this, [this] {
        m_banner->hide();
        focusedView().setFocus();
    });
    connect(&session, &Session::exported, this, [this](const QString& folder) {
        statusBar()->showMessage(tr("The report is in %1").arg(printable(folder)), 8000);
    });
    connect(statusBar(), &QStatusBar::messageChanged, this,
            [this](const QString& text) { statusBar()->setVisible(!text.isEmpty()); });
    statusBar()->hide();
    connect(m_explanation, &ExplanationPanel::eventsWanted, this,
            [this](const EventFilter& events) { m_session.focused().goTo(events); });
    connect(m_explanation, &ExplanationPanel::findingWanted, this,
            [this](const Finding& finding) { m_session.focused().showFinding(finding); });
    showRun();
}

TimelineView& MainWindow::focusedView() {
    return m_pane->view();
}

QDockWidget* MainWindow::addDock(const char* name, const QString& title, QWidget* content, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(name);
    dock->setTitleBarWidget(new QWidget);
    dock->setWidget(content);
    m_docks->addDockWidget(area, dock);
    return dock;
}

QWidget* MainWindow::buildWorkspace() {
    m_docks->setWindowFlags(Qt::Widget);
    m_docks->setCentralWidget(m_pane);
    m_docks->setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    auto* tables = new QSplitter;
    tables->addWidget(new RunTabs(m_session));
    tables->addWidget(new LitHistogram(m_session));
    tables->setStretchFactor(0, 1);
    addDock("explanation", tr("Explanation"), m_explanation, Qt::RightDockWidgetArea);
    addDock("tables", tr("Tables"), tables, Qt::BottomDockWidgetArea);
    return column({m_verdict, m_docks});
}

void MainWindow::buildToolBar() {
    QToolBar* bar = addToolBar(tr("Main"));
    bar->setMovable(false);
    for (const char* name : {"open", "export"})
        bar->addAction(m_menus->action(name));
    bar->addWidget(new WindowChip(m_session, m_menus->analysisMenu()));
}

void MainWindow::showRun() {
    const OpenRun& run = m_session.focused();
    m_pages->setCurrentIndex(run.isOpen() ? 1 : 0);
    setWindowTitle(run.isOpen() ? run.run().title() : QString());
    if (!run.isOpen())
        return;
    m_verdict->setVerdict(run.explanation()->verdict);
    m_explanation->setExplanation(*run.explanation());
}

void MainWindow::showError(const Error& error) {
    m_banner->announce(error.file(), error.cause() + '\n' + error.remedy());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    m_session.open(localFiles(*event->mimeData()));
    event->acceptProposedAction();
}

} // namespace nsx
