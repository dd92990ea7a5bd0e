#pragma once

#include "app/swept_run.h"
#include "widgets/base/job.h"

namespace nsx {

/// The session's sweep. It reads its runs one after another, and is whole after each.
class OpenSweep : public QObject {
    Q_OBJECT
public:
    OpenSweep();

    bool isOpen() const { return !m_runs.empty(); }
    const Request& request() const { return m_request; }
    const SweptRuns& runs() const { return m_runs; }
    const Sweep& sweep() const { return m_sweep; }

    /// Without runs it closes.
    void load(const Request& request, const std::vector<ListedRun>& runs);
    /// The name of the run that the user chose. A name that no run has means the first.
    const QString& reference() const { return m_reference; }
    void setReference(const QString& name);

    /// Null unless a run is being read.
    const Progress* progress() const { return m_reading.progress(); }
    /// How many have been read, or have failed.
    size_t doneCount() const;
    /// What has been read stays.
    void cancel();

signals:
    void changed();
    void busyChanged();

private:
    void readNext();
    void sumUp();

    Request m_request;
    SweptRuns m_runs;
    QString m_reference;
    Sweep m_sweep;
    Job m_reading;
};

} // namespace nsx
