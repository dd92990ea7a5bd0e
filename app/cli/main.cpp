#include "app/cli/sweep_command.h"
#include "app/cli/terminal_output.h"
#include "app/command_line.h"
#include "core/base/parallel.h"
#include "core/import/import.h"
#include "core/report/report.h"

#include <QCoreApplication>
#include <QDir>

#include <cmath>

using namespace nsx;

namespace {

std::optional<double> slowdownLimit(const QCommandLineParser& parser, const Request& request) {
    if (!parser.isSet("fail-if-slower"))
        return std::nullopt;
    bool isNumber = false;
    const double percent = parser.value("fail-if-slower").remove('%').toDouble(&isNumber);
    if (!isNumber || !std::isfinite(percent) || percent < 0 || request.baselinePaths.isEmpty())
        throw UsageError{"--fail-if-slower takes a percentage of 0 or more, and needs --baseline."};
    return percent;
}

QString whyTooSlow(const Comparison& comparison, double limit) {
    const QString failure =
        fill("Failed: the mean %1 is %2% slower, and --fail-if-slower allows %3%.", comparison.basis().noun(),
             formatNumber(comparison.slowdownPercent()), QString::number(limit));
    return comparison.outcome != Comparison::NoChange
               ? failure
               : failure + " The verdict says no change, since that is within the noise of these runs, which the limit "
                           "does not allow for. Raise the limit, or capture more steps.";
}

/// What is left to say once the files are written.
struct Written {
    Verdict verdict;
    QStringList warnings;
    QStringList whatIfs;
    ComparisonPtr comparison;
    MovedFiles moves;
};

Written writeReport(const Request& request, const RunOptions& options, const QString& folder, Progress& progress) {
    const ReportOptions& chosen = request.reportOptions;
    ReportBasis basis = prepareReport(openRun(request.paths, options, progress), request.window, chosen);
    ExplanationPtr& explanation = basis.explanation;
    request.requireRangesIn(*explanation->analysis.run);
    Written written = {explanation->verdict, explanation->warnings};
    if (!request.baselinePaths.isEmpty())
        written.comparison = compare(
            explain(openRun(request.baselinePaths, request.baselineOptions(), progress), request.baselineWindow()),
            explanation);
    for (const Prediction& scenario : predictScenarios(explanation->analysis, chosen.whatIfs))
        written.whatIfs << fill("What if %1: %2", named(textOf(scenario.edits)), scenario.summary().english());
    progress.begin(Progress::Stage::Writing);
    const OutputFiles files = renderReport(*explanation, written.comparison.get(), chosen, std::move(basis.ofCapture));
    const QStringList inputs = inputsOf(*explanation, written.comparison.get(), chosen);
    // The trace's memory goes back to the system while the disk is waited for.
    parallelRun({[&] { written.moves = writeOutput(folder, files, inputs); }, [&] { explanation.reset(); }});
    return written;
}

/// Memory may also run out after loading. That ends as it does before: with the span alone, or a refusal.
Written writeWhatFits(const Request& request, const QString& folder) {
    Progress progress;
    const TerminalProgress shown(progress);
    RunOptions options = request.optionsFor(request.window);
    try {
        return writeReport(request, options, folder, progress);
    } catch (const std::bad_alloc&) {
        options.import.hasRunOutOfMemory = true;
    }
    return writeReport(request, options, folder, progress);
}

int explainRun() {
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Explains an Nsight Systems or PyTorch profiler trace of an LLM workload, and writes a report.");
    parser.addOption({"out", "Where to write report.md, report.json and tables/.", "DIR"});
    parser.addOption({"print-schema", "List the tables, columns and row counts. Without --out, do only that."});
    parser.addOption({"fail-if-slower", "With --baseline: exit 3 when the step is slower by more than this.", "PCT"});
    const Request request = parseRequest(parser, QCoreApplication::arguments());
    const QString folder = parser.value("out");
    if (request.paths.isEmpty())
        throw UsageError{"Name a run to explain."};
    if (parser.isSet("print-schema")) {
        if (request.isSweep)
            throw UsageError{"--print-schema takes one run, not --sweep."};
        for (const QString& path : findRunFiles(request.paths).traces)
            printLine(stdout, printable(path) + "\n  " + describeSchema(path).join("\n  "));
        if (folder.isEmpty())
            return Success;
    }
    if (folder.isEmpty())
        throw UsageError{"Say where to write with --out DIR."};

    const std::optional<double> limit = slowdownLimit(parser, request);
    if (request.isSweep)
        return explainSweep(request, folder);

    const auto [verdict, warnings, whatIfs, comparison, moves] = writeWhatFits(request, folder);
    printMoves(moves);
    printVerdict(verdict, warnings, QDir(folder).filePath("report.md"));
    for (const QString& whatIf : whatIfs)
        printLine(stdout, printable(whatIf));
    if (!comparison)
        return Success;
    printLine(stdout, {});
    printVerdict(comparison->verdict, comparison->warnings, QDir(folder).filePath("comparison.md"));
    // A gate that passed on an empty capture would hide a broken job.
    if (limit && (comparison->basis().step.baseline == 0 || comparison->basis().step.candidate == 0))
        throw Error(request.paths.front(),
                    Message::tr("One of the runs holds no GPU work, so its speed cannot be judged."),
                    Message::tr("See the report's warnings."));
    if (!limit || comparison->slowdownPercent() <= *limit)
        return Success;
    printLine(stdout, whyTooSlow(*comparison, *limit));
    return TooSlow;
}

} // namespace

int main(int argc, char** argv) {
    prepareProcess();
    const QCoreApplication application(argc, argv);
    QCoreApplication::setApplicationName("nsys-llm-explain");
    QCoreApplication::setApplicationVersion(NSX_VERSION);
    return exitCodeOf(explainRun);
}
