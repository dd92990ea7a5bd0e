#include "app/command_line.h"

#include "core/analysis/replay/edits/edit.h"
#include "core/base/files/temporary.h"
#include "core/base/parallel.h"
#include "core/base/platform.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace nsx {
namespace {

void addSharedOptions(QCommandLineParser& parser) {
    parser.addPositionalArgument("RUN",
                                 "An SQLite export of Nsight Systems, an .nsys-rep, a trace of PyTorch's profiler, the "
                                 "several files of one job, or their folder.",
                                 "RUN...");
    parser.addOptions({
        {{"h", "help"}, "Show this help."},
        {"version", "Show the version."},
        {"window",
         "What to analyse: auto (the steady steps), all, or A:B on the trace's clock, such as 1.5s:2s or 900ms:.",
         "WINDOW", "auto"},
        {"class", "Analyse only the steps of this class: decode, prefill, mixed, step or other.", "NAME"},
        {"baseline", "Also compare with this run. Repeat it for a run of several files.", "RUN"},
        {"baseline-window", "What to analyse of the baseline, where that is to differ from --window.", "WINDOW"},
        {"sweep",
         "Each RUN is a run of its own, or a folder of runs, to be set side by side. The first is the reference."},
        {"step", "The NVTX or record_function ranges that are steps.", "REGEX"},
        {"categories", "Kernel category rules, tried before the built-in ones.", "FILE"},
        {"model", "The model's Hugging Face config.json, to set each role against the GPU's limits.", "FILE"},
        {"tokens", "Tokens in a step of the main class, where labels do not say.", "N"},
        {"context", "Their mean context length, or in training the length of a sequence.", "N"},
        {"peak-gbps", "The GPU's memory bandwidth, where the trace and our table do not say.", "N"},
        {"peak-tflops", "Its dense arithmetic rate, likewise.", "N"},
        {"what-if",
         "Predict the step after these edits, such as graphs,remove:detokenize or tp=2. Repeat it for several "
         "scenarios.",
         "EDITS"},
        {{"kernel-limit", "top-kernels"}, "Rows in the kernel table (30).", "N"},
        {"no-kernel-percentiles", "Leave the kernel table's percentiles out."},
        {{"phase-map", "phases-json"}, R"(Phases by range: {"phase": ["substring", "re:regex"]}.)", "FILE"},
        {"no-nvtx-kernel-map", "Leave out the kernel time by range."},
        {"threads", "How many cores to use (all).", "N"},
        {"html", "Also write each report as a page: one file, with the charts."},
    });
}

size_t positiveCount(const QCommandLineParser& parser, const QString& option, size_t fallback) {
    if (!parser.isSet(option))
        return fallback;
    const int count = parser.value(option).toInt();
    if (count <= 0)
        throw UsageError{fill("--%1 takes a whole number above 0, not %2.", option, named(parser.value(option)))};
    return size_t(count);
}

std::optional<double> positiveNumber(const QCommandLineParser& parser, const QString& option) {
    if (!parser.isSet(option))
        return std::nullopt;
    const double number = parser.value(option).toDouble();
    if (!ModelOptions::isInRange(number))
        throw UsageError{fill("--%1 takes a number from 1 to a billion, not %2.", option, named(parser.value(option)))};
    return number;
}

WindowChoice windowChoice(const QCommandLineParser& parser, const QString& option) {
    const auto choice = WindowChoice::parse(parser.value(option));
    if (!choice) {
        throw UsageError{fill("--%1 takes auto, all, or A:B with units and A before B, such as 1.5s:2s; not %2.",
                              option, named(parser.value(option)))};
    }
    return *choice;
}

} // namespace

RunOptions Request::optionsFor(const WindowChoice& choice) const {
    constexpr Nanos kNoEnd = Nanos(1) << 62;
    RunOptions options = runOptions;
    if (choice.mode == WindowChoice::Range && (choice.start || choice.end))
        options.import.spanIfTooLarge = Span{choice.start.value_or(-kNoEnd), choice.end.value_or(kNoEnd)};
    return options;
}

RunOptions Request::baselineOptions() const {
    RunOptions options = optionsFor(baselineWindow());
    options.import.isBaseline = true;
    return options;
}

void Request::requireRangesIn(const Run& run) const {
    for (const QString& scenario : reportOptions.whatIfs)
        requireRanges(run, parseEdits(scenario));
}

Request parseRequest(QCommandLineParser& parser, const QStringList& arguments) {
    addSharedOptions(parser);
    if (!parser.parse(arguments))
        throw UsageError{parser.errorText()};
    if (parser.isSet("help"))
        parser.showHelp();
    if (parser.isSet("version"))
        parser.showVersion();

    Request request = {parser.positionalArguments(), parser.values("baseline")};
    if (request.paths.isEmpty() && !request.baselinePaths.isEmpty())
        throw UsageError{"Name a run to compare with the baseline."};
    request.isSweep = parser.isSet("sweep");
    if (request.isSweep && (request.paths.isEmpty() || !request.baselinePaths.isEmpty()))
        throw UsageError{"--sweep takes the runs or their folder, and no --baseline: the first run is the reference."};
    request.window = windowChoice(parser, "window").ofClass(stepClassNamed(parser.value("class")));
    if (parser.isSet("baseline-window")) {
        if (request.baselinePaths.isEmpty())
            throw UsageError{"--baseline-window needs a --baseline."};
        request.baselineChoice = windowChoice(parser, "baseline-window");
    }
    if (parser.isSet("class") && !request.window.kind) {
        throw UsageError{
            fill("--class takes decode, prefill, mixed, step or other; not %1.", named(parser.value("class")))};
    }
    setThreadCount(int(positiveCount(parser, "threads", size_t(threadCount()))));
    if (const QRegularExpression step(parser.value("step")); !step.isValid())
        throw UsageError{fill("--step takes a regular expression: %1.", step.errorString())};
    request.runOptions.stepPattern = parser.value("step");
    request.runOptions.categoriesFile = parser.value("categories");
    request.runOptions.model = {parser.value("model"),
                                positiveNumber(parser, "tokens"),
                                positiveNumber(parser, "context"),
                                positiveNumber(parser, "peak-gbps"),
                                positiveNumber(parser, "peak-tflops"),
                                request.window.kind};
    request.reportOptions.kernelLimit = positiveCount(parser, "kernel-limit", request.reportOptions.kernelLimit);
    request.reportOptions.hasKernelPercentiles = !parser.isSet("no-kernel-percentiles");
    request.reportOptions.hasNvtxKernelMap = !parser.isSet("no-nvtx-kernel-map");
    request.reportOptions.hasHtml = parser.isSet("html");
    request.reportOptions.whatIfs = parser.values("what-if");
    for (const QString& scenario : request.reportOptions.whatIfs)
        parseEdits(scenario);
    request.reportOptions.loadPhaseMap(parser.value("phase-map"));
    return request;
}

void prepareProcess() {
    platform::tuneMemory();
    platform::prepareConsole();
    removeTemporariesOnSignal();
}

int exitCodeOf(const std::function<int()>& program) {
    const QString name = QCoreApplication::applicationName();
    try {
        return program();
    } catch (const UsageError& error) {
        printLine(stderr, fill("%1: %2\nSee %1 --help.", name, printable(error.message)));
        return WrongCommandLine;
    } catch (const Error& error) {
        printLine(stderr, name + ": " + error.message());
        return error.isWrongOption() ? WrongCommandLine : UnusableFile;
    } catch (const std::bad_alloc&) {
        printLine(stderr, name + ": " + outOfMemory().explanation());
    }
    return UnusableFile;
}

void printMoves(const MovedFiles& moves) {
    for (const MovedFile& move : moves)
        printLine(stderr, QCoreApplication::applicationName() + ": " + printable(move.notice().english()));
}

void printLine(FILE* stream, const QString& line) {
    std::fputs((line + '\n').toLocal8Bit().constData(), stream);
}

} // namespace nsx
