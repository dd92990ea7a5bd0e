#pragma once

#include "core/analysis/comm/comm_stats.h"
#include "core/analysis/model/model.h"
#include "core/analysis/window_choice.h"

namespace nsx {

struct Replay;

/// The steps of one class within the analysis window. A step's time is the mean over its ranks.
struct ClassStats {
    StepClass kind = StepClass::Common;
    std::vector<size_t> steps;            ///< Places in Steps::list.
    By<RankId, std::vector<Spans>> spans; ///< Their time, by rank.
    double mean = 0;
    double median = 0;
    double p90 = 0;
    double p99 = 0;
    double deviation = 0;
    size_t typical = 0; ///< The step of median length.
    Budget budget;      ///< Summed over all steps and their ranks.
    int64_t shares = 0; ///< How many such pairs there are.
    double kernelsAStep = 0;
    std::optional<double> tokensAStep;
    std::optional<double> requestsAStep;
    std::optional<double> context; ///< A request's mean length in tokens, where labels give it.

    double aStep(Nanos sum) const { return double(sum) / double(shares); }
    std::optional<double> tokensASecond() const {
        return tokensAStep && mean > 0 ? std::optional(*tokensAStep * kSecond / mean) : std::nullopt;
    }
};

/// A run seen through one analysis window. Its budgets are queries on the run's ledgers; the model and the replay
/// cost more.
struct Analysis {
    RunPtr run;
    WindowChoice choice;
    Span bounds;
    By<RankId, std::vector<Spans>> spans;    ///< By rank: the time that is analysed.
    By<RankId, std::vector<Budget>> budgets; ///< Over those spans.
    /// Summed over the workers. Shares of it are the run's; for times, divide by their number.
    Budget total;
    CommSummary comm;
    /// Whether `spans` are the steps after warm-up, rather than one stretch of time.
    bool isOfSteps = false;
    std::vector<size_t> steps;            ///< The places in Steps::list of those inside the window.
    std::vector<ClassStats> classes;      ///< The main class, which has the most steps, comes first.
    std::optional<Model> model;           ///< Of the main class.
    std::shared_ptr<const Replay> replay; ///< Null only from `outlineOf` and `budgetsOver`.

    const Trace& trace() const { return run->trace; }
    const Step& step(size_t place) const { return run->steps.list[place]; }
    /// The length of the pauses that were left out.
    Nanos pausedTime() const { return isOfSteps ? overlapWith(run->steps.pauses, bounds) : 0; }
    /// A sum over the workers, as their mean.
    double perWorker(double sum) const { return run->workers.empty() ? 0 : sum / double(run->workers.size()); }
    /// The mean length of the workers' spans.
    double length() const { return perWorker(double(total.total())); }
    /// Null without steps.
    const ClassStats* mainClass() const { return classes.empty() ? nullptr : &classes.front(); }
    /// Null where the window has no step of that class.
    const ClassStats* classOf(StepClass kind) const;
    /// The time that is analysed on any rank.
    Spans coveredSpans() const;
    /// What the reference tables cover: the whole capture, unless a span or a class was asked for.
    Spans referenceSpans() const {
        return choice.kind || choice.mode == WindowChoice::Range ? coveredSpans() : Spans{kAllTime};
    }
};

/// Throws an Error where the chosen span lies outside the capture, or holds no step of the chosen class.
Analysis analyse(const RunPtr& run, const WindowChoice& choice);
/// The same in two halves. The outline lacks the model and the replay, which the reference tables need not wait for.
Analysis outlineOf(const RunPtr& run, const WindowChoice& choice);
Analysis analyse(Analysis outline);

/// Only the ranks' budgets over `span`: cheap enough to follow a drag.
Analysis budgetsOver(const RunPtr& run, Span span);

/// The share of kernel time that ran inside CUDA graphs: in the typical one of `steps` or, without them, in the window.
double graphShare(const Analysis& analysis, const ClassStats* steps);

/// The choice that analyses exactly `span`.
WindowChoice choiceOf(const Trace& trace, Span span);

} // namespace nsx
