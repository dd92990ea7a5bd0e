#include "app/explorer/main_window.h"

#include "app/explorer/commands/menus.h"
#include "app/explorer/controls/loading_picture.h"
#include "app/explorer/controls/main_tool_bar.h"
#include "app/explorer/controls/progress_strip.h"
#include "app/explorer/controls/search_box.h"
#include "app/explorer/samples.h"
#include "app/explorer/session/preferences.h"
#include "app/explorer/sweep_page.h"
#include "widgets/base/layouts.h"
#include "widgets/charts/chart.h"
#include "widgets/panels/banner.h"
#include "widgets/tables/table_view.h"

#include <QDesktopServices>
#include <QDir>
#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>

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

std::vector<WelcomePage::Recipe> captureRecipes() {
    std::vector<WelcomePage::Recipe> recipes;
    for (Format* format : formats())
        recipes.push_back({format().source().profiler(), format().captureCommands()});
    return recipes;
}

} // namespace

MainWindow::MainWindow(Session& session)
    : m_session(session), m_files(session, *this), m_banner(new Banner), m_pages(new QStackedWidget),
      m_welcome(new WelcomePage(captureRecipes())), m_workspace(new Workspace(session)),
      m_sweepPage(new SweepPage(session)), m_watcher(session) {
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    m_pages->addWidget(m_welcome);
    m_pages->addWidget(m_workspace);
    m_pages->addWidget(m_sweepPage);
    setCentralWidget(new QWidget);
    stackIn(*centralWidget(), {m_banner, new ProgressStrip(session), new LoadingPicture(session, *m_pages), m_pages});
    auto* search = new SearchBox(session);
    m_menus = new Menus(*this, session, m_files, *search);
    addToolBar(new MainToolBar(session, *m_menus, search));
    connectMessages();

    connect(&session, &Session::opened, this, &MainWindow::showPage);
    connect(&session, &Session::modelInputsWanted, &m_files, &FileCommands::askForModel);
    connect(m_welcome, &WelcomePage::openRequested, &m_files, &FileCommands::open);
    connect(search, &SearchBox::dismissed, this, [this] { focusedView().setFocus(); });
    for (Chart* chart : findChildren<Chart*>())
        connect(chart, &Chart::saveRequested, &m_files, &FileCommands::savePicture);
    for (TableView* table : findChildren<TableView*>())
        connect(table, &TableView::saveRequested, this, [this, table] { m_files.saveTable(table->table()); });
    showPage();
}

void MainWindow::connectMessages() {
    connect(&m_session, &Session::failed, this, &MainWindow::showError);
    connect(&m_session, &Session::exported, this, &MainWindow::announceExport);
    connect(&m_files, &FileCommands::saved, this, [this](const QString& path) {
        if (path.endsWith(".html"))
            announcePage(path, {tr("The page holds its charts, so it can be sent as it is.")}, path);
        else
            statusBar()->showMessage(tr("Written to %1").arg(printable(path)), 8000);
    });
    connect(&m_watcher, &FileWatcher::changed, this, [this](const QString& path) {
        m_banner->announce(path, tr("The file has changed on disk."), tr("Reload"), [this] { m_files.reload(); });
    });
    connect(statusBar(), &QStatusBar::messageChanged, this,
            [this](const QString& text) { statusBar()->setVisible(!text.isEmpty()); });
    statusBar()->hide();
}

void MainWindow::announcePage(const QString& written, const QStringList& lines, const QString& page) {
    m_banner->announce(tr("Written to %1").arg(written), lines.join('\n'), tr("Open the page"),
                       [page] { QDesktopServices::openUrl(QUrl::fromLocalFile(QFileInfo(page).absoluteFilePath())); });
    m_banner->markAsGoodNews();
}

void MainWindow::announceExport(const QString& folder, const MovedFiles& moves) {
    constexpr qsizetype kMostLines = 5;
    QStringList lines;
    for (const MovedFile& move : moves) {
        const MovedFile shown = {QDir(folder).relativeFilePath(QFileInfo(move.from).absoluteFilePath()),
                                 QFileInfo(move.to).fileName()};
        lines << printable(shown.notice().translated());
    }
    if (const qsizetype rest = lines.size() - kMostLines; rest > 0)
        lines = lines.first(kMostLines) << tr("%1 more were renamed in the same way.").arg(rest);
    const QString page = m_session.showsSweep()   ? "sweep.html"
                         : m_session.comparison() ? "comparison.html"
                                                  : "report.html";
    announcePage(folder, QStringList(tr("%1 is the page to read or to share.").arg(page)) + lines,
                 QDir(folder).filePath(page));
}

void MainWindow::remember(QSize size) {
    m_isRemembering = true;
    m_isLaidOut = preferences::restoreLayout(*this, m_workspace->docks());
    if (m_isLaidOut)
        return;
    const QSize screenSize = screen()->availableSize();
    resize(size.boundedTo(screenSize));
    // Its frame would otherwise push the bottom off a small screen.
    if (size.boundedTo(screenSize - QSize(20, 50)) != size)
        setWindowState(Qt::WindowMaximized);
}

void MainWindow::closeEvent(QCloseEvent*) {
    if (m_isRemembering && m_isLaidOut)
        preferences::saveLayout(*this, m_workspace->docksToStore());
}

void MainWindow::showPage() {
    const OpenRun& run = m_session.run();
    m_banner->hide();
    m_menus->action("backToSweep")->setVisible(run.isOpen() && m_session.sweep().isOpen());
    if (m_session.showsSweep())
        return showSweep();
    m_pages->setCurrentIndex(run.isOpen() ? 1 : 0);
    if (!run.isOpen()) {
        setWindowTitle({});
        std::vector<WelcomePage::Entry> recent;
        for (const QStringList& paths : preferences::recentRuns().mid(0, 5)) {
            const QFileInfo first(paths.front());
            recent.push_back({printable(first.fileName()), first.path(), [this, paths] { m_files.openPaths(paths); }});
        }
        m_welcome->setEntries(recent, Samples::entries(m_session));
        return;
    }
    if (!std::exchange(m_isLaidOut, true))
        m_workspace->resetLayout();
    if (m_isRemembering)
        preferences::rememberRun(run.run().paths);
    setWindowTitle((m_session.comparison() ? m_session.baseline().run().title + " → " : QString()) + run.run().title);
    // The page that was hidden may have passed the focus to the baseline.
    m_session.focus(m_session.run());
    focusedView().setFocus();
    if (!run.explanation()->verdict.caveat.isEmpty())
        m_banner->announce(run.run().title, tr("These files may be separate runs."), tr("Open as a sweep"),
                           [this, paths = run.run().paths] { m_session.openSweep(paths); });
}

void MainWindow::showSweep() {
    m_pages->setCurrentWidget(m_sweepPage);
    m_sweepPage->setFocus();
    setWindowTitle(m_session.title());
    // Several paths would be opened again as the files of one run.
    if (const QStringList& paths = m_session.sweep().request().paths; m_isRemembering && paths.size() == 1)
        preferences::rememberRun(paths);
}

void MainWindow::showError(const Error& error) {
    const QString text = error.cause().translated() + '\n' + error.remedy().translated();
    if (error.offer() == Error::ChooseFile)
        m_banner->announce(error.file(), text, tr("Choose…"),
                           [this, folder = error.file()] { m_files.openFrom(folder); });
    else if (error.offer() == Error::OpenSweep)
        m_banner->announce(error.file(), text, tr("Open as a sweep"),
                           [this, folder = error.file()] { m_session.openSweep({folder}); });
    else if (error.offer() == Error::LoadSpan || error.offer() == Error::LoadBaselineSpan)
        m_banner->announce(error.file(), text, tr("Load a span…"),
                           [this, offer = error.offer()] { m_files.openSpan(offer == Error::LoadBaselineSpan); });
    else
        m_banner->announce(error.file(), text);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

/// A second run is compared with the first, unless Shift is held. A folder of runs is always a sweep.
void MainWindow::dropEvent(QDropEvent* event) {
    const QStringList paths = localFiles(*event->mimeData());
    if (m_session.run().isOpen() && FileCommands::isModelConfig(paths)) {
        ModelOptions options = m_session.request().runOptions.model;
        options.file = paths.front();
        m_files.setModel(options);
    } else if (m_session.run().isOpen() && !FileCommands::isView(paths) && !(event->modifiers() & Qt::ShiftModifier)) {
        m_files.unlessSweep(paths, [this, paths] { m_session.compareWith(paths); });
    } else {
        m_files.openPaths(paths);
    }
    event->acceptProposedAction();
}

} // namespace nsx
