#pragma once

#include "core/analysis/window_choice.h"
#include "core/load/load.h"
#include "core/output/output.h"
#include "core/tables/report_options.h"

#include <QCommandLineParser>

namespace nsx {

enum ExitCode { Success = 0, UnusableFile = 1, WrongCommandLine = 2, TooSlow = 3 };

/// What both programs can be asked to analyse.
struct Request {
    QStringList paths;
    QStringList baselinePaths;
    WindowChoice window;
    RunOptions runOptions;
    ReportOptions reportOptions;
    bool isSweep = false;                       ///< Each of `paths` is a run of its own, or a folder of runs.
    std::optional<WindowChoice> baselineChoice; ///< Where the baseline has a window of its own.

    /// `runOptions`, for loading a run that is to be analysed in `choice`.
    RunOptions optionsFor(const WindowChoice& choice) const;
    RunOptions baselineOptions() const;
    /// Throws an Error where a scenario names a range that `run` does not have.
    void requireRangesIn(const Run& run) const;
    /// A span on one run's clock means nothing on another's, so the baseline is by default not given it.
    WindowChoice baselineWindow() const {
        return baselineChoice.value_or(window.mode == WindowChoice::Range ? WindowChoice() : window)
            .ofClass(window.kind);
    }
};

struct UsageError {
    QString message;
};

/// Adds the options that both programs share to `parser`, parses, and answers --help and --version by exiting.
/// Throws UsageError, or an Error where the phase map or a scenario cannot be used.
Request parseRequest(QCommandLineParser& parser, const QStringList& arguments);

/// The first call of both programs, before Qt starts any thread.
void prepareProcess();

/// Calls `program`, and turns what it throws into a message and an exit code.
int exitCodeOf(const std::function<int()>& program);

/// A line each, on standard error.
void printMoves(const MovedFiles& moves);
void printLine(FILE* stream, const QString& line);

} // namespace nsx
