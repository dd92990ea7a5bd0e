#include "app/cli/sweep_command.h"

#include "app/cli/terminal_output.h"
#include "app/swept_run.h"

#include <QDir>

namespace nsx {
namespace {

SweptRuns findRuns(const Request& request) {
    Progress progress;
    const TerminalProgress shown(progress);
    const std::vector<ListedRun> listed = listSweep(request, progress);
    return {listed.begin(), listed.end()};
}

void readShowingProgress(SweptRun& run, const Request& request, const QString& place) {
    Progress progress;
    const TerminalProgress shown(progress, place + ' ');
    run.read(request, progress);
}

void printSummary(const RunSummary& run, const QString& place) {
    if (run.isRead())
        printLine(stdout, printable(fill("%1 %2: %3", place, run.name, run.headline)));
    else
        printLine(stderr, printable(fill("%1 %2 was not read. %3", place, run.name, run.error)));
    std::fflush(stdout);
}

} // namespace

ExitCode explainSweep(const Request& request, const QString& folder) {
    SweptRuns runs = findRuns(request);
    for (size_t i = 0; i < runs.size(); ++i) {
        const QString place = fill("[%1/%2]", QString::number(i + 1), QString::number(runs.size()));
        readShowingProgress(runs[i], request, place);
        printMoves(runs[i].writeReport(folder, runs));
        runs[i].forgetReport();
        printSummary(runs[i].summary(), place);
    }
    const Sweep sweep = sweepOf(summariesOf(runs), 0, request.window.kind);
    printMoves(writeSweep(folder, sweep, request.reportOptions.hasHtml, inputsOf(runs)));
    printLine(stdout, {});
    printVerdict(sweep.verdict, sweep.warnings, QDir(folder).filePath("sweep.md"));
    return exitCodeAfter(runs);
}

} // namespace nsx
