#include "app/cli/terminal_progress.h"
#include "app/command_line.h"
#include "core/report/report.h"

#include <QCoreApplication>
#include <QDir>

using namespace nsx;

namespace {

void printSummary(const Explanation& explanation, const QString& folder) {
    const Verdict& verdict = explanation.verdict;
    for (const QString& line : {verdict.headline, verdict.outlook, verdict.context}) {
        if (!line.isEmpty())
            printLine(stdout, printable(line));
    }
    for (const QString& warning : explanation.warnings)
        printLine(stdout, "Warning: " + printable(warning));
    printLine(stdout, "Report: " + printable(QDir(folder).filePath("report.md")));
}

int explainRun() {
    QCommandLineParser parser;
    parser.setApplicationDescription("Explains an Nsight Systems trace of an LLM workload, and writes a report.");
    parser.addOption({"out", "Where to write report.md, report.json and tables/.", "DIR"});
    const Request request = parseRequest(parser, QCoreApplication::arguments());
    const QString folder = parser.value("out");
    if (request.paths.isEmpty())
        throw UsageError{"Name a run to explain."};
    if (folder.isEmpty())
        throw UsageError{"Say where to write with --out DIR."};

    Progress progress;
    ExplanationPtr explanation;
    {
        const TerminalProgress shown(progress);
        explanation = explain(openRun(request.paths, request.runOptions, progress), request.window);
        progress.begin(Progress::Stage::Writing);
        writeOutput(folder, renderReport(*explanation, request.reportOptions));
    }
    printSummary(*explanation, folder);
    return Success;
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QCoreApplication::setApplicationName("nsys-llm-explain");
    QCoreApplication::setApplicationVersion(NSX_VERSION);
    return exitCodeOf(explainRun);
}
