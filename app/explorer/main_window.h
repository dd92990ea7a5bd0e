#pragma once

#include "app/explorer/commands/file_commands.h"
#include "app/explorer/session/file_watcher.h"
#include "app/explorer/workspace.h"

class QStackedWidget;

namespace nsx {

class Banner;
class Menus;
class SweepPage;
class WelcomePage;

/// Puts the pages, the menus and the tool bar together around one session.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(Session& session);

    TimelineView& focusedView() { return m_workspace->focusedView(); }

    Workspace& workspace() { return *m_workspace; }
    /// Takes the layout of the last start, and keeps this one's and the runs opened for the next. `size` serves where
    /// no layout was kept.
    void remember(QSize size);

signals:
    /// Its text is set once, so a new window must take its place.
    void languageChanged();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void connectMessages();
    void announcePage(const QString& written, const QStringList& lines, const QString& page);
    void announceExport(const QString& folder, const MovedFiles& moves);
    void showPage();
    void showSweep();
    void showError(const Error& error);

    Session& m_session;
    FileCommands m_files;
    Banner* m_banner;
    QStackedWidget* m_pages;
    WelcomePage* m_welcome;
    Workspace* m_workspace;
    SweepPage* m_sweepPage;
    Menus* m_menus = nullptr;
    FileWatcher m_watcher;
    bool m_isRemembering = false;
    bool m_isLaidOut = false;
};

} // namespace nsx
