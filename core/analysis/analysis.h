#pragma once

#include "core/analysis/run.h"
#include "core/analysis/window_choice.h"

namespace nsx {

/// A run seen through one analysis window. Cheap to make, since budgets are queries on the run's ledgers.
struct Analysis {
    RunPtr run;
    WindowChoice choice;
    Span bounds;
    std::vector<Spans> spans;    ///< By rank: the time that is analysed.
    std::vector<Budget> budgets; ///< By rank, over those spans.
    /// Summed over the workers. Shares of it are the run's; for times, divide by their number.
    Budget total;

    const Trace& trace() const { return run->trace; }
    /// A sum over the workers, as their mean.
    double perWorker(double sum) const { return run->workers.empty() ? 0 : sum / double(run->workers.size()); }
    /// The mean length of the workers' spans.
    double length() const { return perWorker(double(total.total())); }
    /// What the reference tables cover: the whole capture, unless a span was asked for.
    Spans referenceSpans() const { return {choice.mode == WindowChoice::Range ? bounds : kAllTime}; }
};

/// Throws an Error where the chosen span lies outside the capture.
Analysis analyse(const RunPtr& run, const WindowChoice& choice);

/// The choice that analyses exactly `span`.
WindowChoice choiceOf(const Trace& trace, Span span);

} // namespace nsx
