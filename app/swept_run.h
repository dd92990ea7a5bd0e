#pragma once

#include "app/command_line.h"
#include "core/compare/sweep/sweep.h"
#include "core/import/sweep/run_list.h"

namespace nsx {

/// What is left of one run of a sweep when its trace has been let go: its summary, and its report, packed.
class SweptRun {
public:
    /// One that has yet to be read.
    explicit SweptRun(ListedRun listed);

    /// Loads the run with `request`'s options. What cannot be read becomes the summary's error. May throw Cancelled.
    void read(const Request& request, Progress& progress);
    void fail(const QString& why) { m_summary.error = why; }

    const ListedRun& listed() const { return m_listed; }
    const RunSummary& summary() const { return m_summary; }
    /// What no output may replace.
    const QStringList& inputs() const { return m_inputs; }
    /// Under runs/NAME in `folder`. Nothing for a run that was not read, whose earlier report stays. No report
    /// that stands in for one of `all` is replaced.
    MovedFiles writeReport(const QString& folder, const std::vector<SweptRun>& all) const;
    void forgetReport() { m_packedReport.clear(); }

private:
    OutputFiles reportOfTrace(const Request& request, Progress& progress);

    ListedRun m_listed;
    RunSummary m_summary;
    QStringList m_inputs;
    OutputFiles m_packedReport;
};
using SweptRuns = std::vector<SweptRun>;

/// Throws an Error as `listRuns` does, or for a mistake in the options' files, which would be every run's.
std::vector<ListedRun> listSweep(const Request& request, Progress& progress);

std::vector<RunSummary> summariesOf(const SweptRuns& runs);
/// What both programs end with, once the sweep is written.
ExitCode exitCodeAfter(const SweptRuns& runs);
QStringList inputsOf(const SweptRuns& runs);

/// The sweep's own files, without the runs' reports.
MovedFiles writeSweep(const QString& folder, const Sweep& sweep, bool hasHtml, const QStringList& inputs);

} // namespace nsx
