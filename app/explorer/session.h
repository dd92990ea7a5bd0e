#pragma once

#include "app/command_line.h"
#include "app/explorer/open_run.h"

namespace nsx {

/// All of the window's state. Panels talk to it, never to each other.
class Session : public QObject {
    Q_OBJECT
public:
    Session();

    OpenRun& run() { return m_run; }
    /// The run that the panels describe.
    OpenRun& focused() { return m_run; }
    /// What would open the same again.
    Request request() const;

    /// What is open stays so until the new run has loaded, and if it cannot be.
    void open(const Request& request);
    /// With the options in force, and the automatic window.
    void open(const QStringList& paths);
    void close();
    void exportReport(const QString& folder);

    /// Null unless something is loading or being written.
    const Progress* progress() const;
    void cancel();

signals:
    void opened();
    void exported(const QString& folder);
    void failed(const nsx::Error& error);
    void busyChanged();

    // Of the focused run
    void explanationChanged();
    void selectionChanged();
    void highlightChanged();

private:
    RunOptions m_runOptions;
    ReportOptions m_reportOptions;
    OpenRun m_run;
    Job m_loading;
    Job m_exporting;
};

} // namespace nsx
