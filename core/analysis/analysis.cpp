#include "core/analysis/analysis.h"

#include "core/analysis/replay/replay.h"
#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"
#include "core/base/parallel.h"

#include <cmath>

namespace nsx {
namespace {

Span chosenSpan(const Run& run, const WindowChoice& choice) {
    const Trace& trace = run.trace;
    const Span wanted = {choice.start ? *choice.start - trace.origin : trace.gpuExtent.start,
                         choice.end ? *choice.end - trace.origin : trace.gpuExtent.end};
    const Span span = wanted.clippedTo(trace.extent);
    if (span.empty()) {
        throw Error(run.paths.value(0), Message::tr("The window %1 holds none of the capture.").with(choice.toString()),
                    Message::tr("Choose a span inside %1.").with(choiceOf(trace, trace.gpuExtent).toString()));
    }
    return span;
}

void keepChosenClass(Analysis& analysis, StepClass kind) {
    QStringList present;
    for (const size_t i : analysis.steps)
        present << stepClassKey(analysis.step(i).kind);
    present.removeDuplicates();
    present.sort();
    std::erase_if(analysis.steps, [&](size_t i) { return analysis.step(i).kind != kind; });
    if (!analysis.steps.empty())
        return;
    throw Error(analysis.run->paths.value(0),
                Message::tr("The analysis window has no step of the class %1.").with(named(stepClassKey(kind))),
                present.isEmpty() ? Message::tr("It has no steps at all.")
                                  : Message::tr("Its classes are: %1.").with(present.join(", ")))
        .asWrongOption();
}

By<RankId, std::vector<Spans>> spansOf(const Analysis& analysis, const std::vector<size_t>& steps) {
    By<RankId, std::vector<Spans>> spans(analysis.trace().rankCount);
    for (const size_t i : steps) {
        for (const Step::Share& share : analysis.step(i).shares)
            spans[share.rank].push_back(share.span);
    }
    for (Spans& own : spans)
        own = unionOf(std::move(own));
    return spans;
}

void chooseTime(Analysis& analysis) {
    const Run& run = *analysis.run;
    const std::vector<Step>& steps = run.steps.list;
    const bool isRange = analysis.choice.mode == WindowChoice::Range;
    analysis.isOfSteps = analysis.choice.mode == WindowChoice::Auto &&
                         (steps.size() >= thresholds::kFewestSteps || run.steps.isWarmupNamed);
    analysis.bounds = isRange ? chosenSpan(run, analysis.choice) : run.trace.gpuExtent;
    if (analysis.choice.mode == WindowChoice::Auto && !analysis.isOfSteps) {
        if (const std::optional<EarlyEnd> early = run.earlyEnd)
            analysis.bounds.end = std::min(analysis.bounds.end, early->onGpu);
    }
    for (size_t i = 0; i < steps.size(); ++i) {
        if (analysis.isOfSteps ? !steps[i].isWarmup : !isRange || analysis.bounds.contains(steps[i].span))
            analysis.steps.push_back(i);
    }
    if (analysis.choice.kind) {
        keepChosenClass(analysis, *analysis.choice.kind);
        analysis.isOfSteps = true;
    }
    if (!analysis.isOfSteps) {
        for (const Spans& lost : run.lost.onGpu)
            analysis.spans.push_back(difference({analysis.bounds}, lost));
        return;
    }

    analysis.bounds = steps[analysis.steps.front()].span;
    for (const size_t i : analysis.steps)
        analysis.bounds = analysis.bounds.unitedWith(steps[i].span);
    analysis.spans = spansOf(analysis, analysis.steps);
    for (RankId rank; rank < run.trace.rankCount; ++rank) {
        if (!run.isWorker(rank))
            analysis.spans[rank] = analysis.coveredSpans();
    }
}

void addBudgets(Analysis& analysis) {
    const Run& run = *analysis.run;
    for (RankId rank; rank < run.trace.rankCount; ++rank)
        analysis.budgets.push_back(run.ledger(rank).budget(analysis.spans[rank]));
    for (const RankId rank : run.workers)
        analysis.total += analysis.budgets[rank];
}

ClassStats classStats(const Analysis& analysis, StepClass kind) {
    ClassStats stats = {kind};
    Durations durations;
    int64_t kernels = 0;
    double tokens = 0;
    bool hasTokens = true;
    double contextTokens = 0;
    double requests = 0;
    double allRequests = 0;
    for (const size_t i : analysis.steps) {
        const Step& step = analysis.step(i);
        if (step.kind != kind)
            continue;
        stats.steps.push_back(i);
        durations.add(std::llround(step.duration()));
        stats.budget += step.budget;
        stats.shares += int64_t(step.shares.size());
        kernels += step.kernels;
        tokens += double(step.tokens.value_or(0));
        contextTokens += double(step.contextTokens.value_or(0));
        requests += step.contextTokens ? double(step.requests.value_or(0)) : 0;
        allRequests += double(step.requests.value_or(0));
        hasTokens &= step.tokens.has_value();
    }
    if (stats.steps.empty())
        return stats;
    stats.spans = spansOf(analysis, stats.steps);
    const auto count = double(stats.steps.size());
    stats.mean = stats.aStep(stats.budget.total());
    stats.median = durations.median();
    stats.p90 = durations.percentile(90);
    stats.p99 = durations.percentile(99);
    stats.kernelsAStep = stats.aStep(kernels);
    stats.tokensAStep = hasTokens ? std::optional(tokens / count) : std::nullopt;
    stats.requestsAStep = hasTokens && allRequests > 0 ? std::optional(allRequests / count) : std::nullopt;
    stats.context = requests > 0 ? std::optional(contextTokens / requests) : std::nullopt;
    double squares = 0;
    for (const size_t i : stats.steps)
        squares += std::pow(analysis.step(i).duration() - stats.mean, 2);
    stats.deviation = std::sqrt(squares / std::max(1.0, count - 1));
    const auto distance = [&](size_t i) { return std::abs(analysis.step(i).duration() - stats.median); };
    stats.typical = *std::min_element(stats.steps.begin(), stats.steps.end(),
                                      [&](size_t a, size_t b) { return distance(a) < distance(b); });
    return stats;
}

} // namespace

const ClassStats* Analysis::classOf(StepClass kind) const {
    const auto found =
        std::find_if(classes.begin(), classes.end(), [kind](const ClassStats& stats) { return stats.kind == kind; });
    return found == classes.end() ? nullptr : &*found;
}

Spans Analysis::coveredSpans() const {
    if (!choice.kind)
        return isOfSteps ? difference({bounds}, run->steps.skipped) : Spans{bounds};
    std::vector<Span> all(steps.size());
    std::transform(steps.begin(), steps.end(), all.begin(), [this](size_t i) { return step(i).span; });
    return unionOf(std::move(all));
}

Analysis budgetsOver(const RunPtr& run, Span span) {
    Analysis analysis = {run, choiceOf(run->trace, span), span, std::vector(run->trace.rankCount, Spans{span})};
    addBudgets(analysis);
    return analysis;
}

double graphShare(const Analysis& analysis, const ClassStats* steps) {
    if (analysis.run->workers.empty())
        return 0;
    const Step::Share share = steps ? analysis.step(steps->typical).shares.front()
                                    : Step::Share{analysis.run->workers.front(), analysis.bounds};
    const Operations& ops = analysis.trace().devices[share.rank].ops;
    double all = 0;
    double inGraphs = 0;
    ops.forEachIn({share.span}, [&](EventId op) {
        all += ops.isTransfer(op) ? 0 : double(ops.workTime(op));
        inGraphs += ops.isTransfer(op) || ops.kind[op] == OpKind::Kernel ? 0 : double(ops.workTime(op));
    });
    return all > 0 ? inGraphs / all : 0;
}

WindowChoice choiceOf(const Trace& trace, Span span) {
    return {WindowChoice::Range, span.start + trace.origin, span.end + trace.origin};
}

Analysis outlineOf(const RunPtr& run, const WindowChoice& choice) {
    Analysis analysis = {run, choice};
    chooseTime(analysis);
    for (size_t kind = 0; kind < kStepClassCount; ++kind) {
        if (ClassStats stats = classStats(analysis, StepClass(kind)); !stats.steps.empty())
            analysis.classes.push_back(std::move(stats));
    }
    // An evaluation may have more passes than the training has steps.
    const auto weight = [&](const ClassStats& stats) {
        return std::pair(stats.kind != StepClass::Other || !run->traits.isTraining(), stats.steps.size());
    };
    std::stable_sort(analysis.classes.begin(), analysis.classes.end(),
                     [&](const ClassStats& a, const ClassStats& b) { return weight(a) > weight(b); });

    addBudgets(analysis);
    analysis.comm = summarizeComm(*run, analysis.spans);
    return analysis;
}

Analysis analyse(Analysis outline) {
    parallelRun({[&] { outline.replay = replayOf(outline); },
                 [&] {
                     if (!outline.classes.empty())
                         outline.model = describeModel(*outline.run, outline.classes.front());
                 }});
    return outline;
}

Analysis analyse(const RunPtr& run, const WindowChoice& choice) {
    return analyse(outlineOf(run, choice));
}

} // namespace nsx
