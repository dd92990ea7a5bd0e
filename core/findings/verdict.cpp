#include "core/findings/verdict.h"

#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/findings/step_doubt.h"

#include <set>

namespace nsx {
namespace {

QString describeSteps(const Analysis& analysis) {
    if (const Steps& steps = analysis.run->steps; steps.source == StepSource::Pattern && steps.list.size() == 1)
        return analysis.steps.empty()
                   ? QString()
                   : fill("one pass through the model, or part of one (%1)", formatDuration(steps.list[0].duration()));
    QStringList parts;
    for (const ClassStats& stats : analysis.classes) {
        parts << counted(int64_t(stats.steps.size()), stepNoun(stats.kind));
        if (parts.size() == 1)
            parts.last() += fill(stats.steps.size() > 1 ? " (median %1)" : " (%1)", formatDuration(stats.median));
    }
    const Run& run = *analysis.run;
    if (!parts.isEmpty() && run.steps.source == StepSource::Pattern) {
        const FamilyId family = run.traits.family(run.steps.rangeAroundEach);
        parts << (family == kNoFamily
                      ? "inferred from repetition"
                      : fill("inferred from repetition, one for each %1", named(run.traits.families().text(family))));
    }
    return parts.join(", ");
}

QString describeWindow(const Analysis& analysis) {
    const Steps& steps = analysis.run->steps;
    if (analysis.choice.kind)
        return "Only this class is analysed.";
    if (analysis.choice.mode == WindowChoice::Range)
        return fill("Only %1 is analysed.", choiceOf(analysis.trace(), analysis.bounds).toString());
    if (!analysis.isOfSteps) {
        const bool isChosen = analysis.choice.mode == WindowChoice::All;
        return fill("%1he whole capture is analysed, start-up included.", isChosen ? "T"
                                                                          : steps.list.empty()
                                                                              ? "No steps were found, so t"
                                                                              : "With under three steps, t");
    }
    const Span gpu = analysis.trace().gpuExtent;
    const auto warmup = int64_t(steps.warmupCount());
    const Nanos before = analysis.bounds.start - gpu.start;
    const Nanos after = gpu.end - analysis.bounds.end;
    const Nanos paused = analysis.pausedTime();
    const Nanos noticeable = gpu.length() / thresholds::kNoticeableOneIn;
    QStringList leftOut;
    if (warmup > 0)
        leftOut << fill("%1 of start-up with %2", formatDuration(double(before)), counted(warmup, "warm-up step"));
    else if (before > noticeable)
        leftOut << formatDuration(double(before)) + " before the first step";
    if (paused > 0) {
        const auto count = int64_t(intersection(steps.pauses, {analysis.bounds}).size());
        leftOut << fill("%1 with nothing to do (%2, %3 of the time)", counted(count, "pause"),
                        formatDuration(double(paused)), formatShare(double(paused), double(analysis.bounds.length())));
    }
    if (const Nanos skipped = overlapWith(steps.skipped, analysis.bounds) - paused; skipped > noticeable)
        leftOut << formatDuration(double(skipped)) + " between steps (warm-up, set-up or lost kernels)";
    if (after > noticeable)
        leftOut << formatDuration(double(after)) + " after the last step";
    return ((warmup == 0 ? "No warm-up found. " : "") +
            (leftOut.isEmpty() ? QString() : "Left out: " + listed(leftOut) + '.'))
        .trimmed();
}

/// The largest loss, in the groups that a reader would name.
KeyFigure largestLoss(const Budget& budget) {
    const std::array<std::pair<Nanos, const char*>, 4> losses = {{{budget.idle(), "idle"},
                                                                  {budget[Part::CommWait], "waiting for a rank"},
                                                                  {budget[Part::CommTransfer], "communication"},
                                                                  {budget[Part::Copy], "copies"}}};
    const auto& [time, caption] =
        *std::max_element(losses.begin(), losses.end(), [](auto& a, auto& b) { return a.first < b.first; });
    return {formatShare(double(time), double(budget.total())), caption};
}

int64_t operationsIn(const Analysis& analysis) {
    int64_t count = 0;
    for (const RankId rank : analysis.run->workers) {
        const Operations& ops = analysis.trace().devices[rank].ops;
        for (const Span span : analysis.spans[rank])
            count += ops.firstFrom(span.end) - ops.firstFrom(span.start);
    }
    return count;
}

void describeNoFinding(const Analysis& analysis, Verdict& verdict) {
    const Budget& budget = analysis.total;
    const auto share = [&](Nanos time) { return formatShare(double(time), double(budget.total())); };
    if (budget.total() == 0) {
        verdict.headline = "No time is left to analyse in this window.";
    } else if (2 * budget[Part::Unknown] > budget.total() - budget.compute()) {
        verdict.headline =
            fill("The GPU is idle for %1 of the time, and this capture does not show why.", share(budget.idle()));
    } else if (2 * budget[Part::Queued] > budget.total() - budget.compute() &&
               budget[Part::Queued] > thresholds::kQueuedGap * operationsIn(analysis)) {
        verdict.headline =
            fill("For %1 of the time the work is queued and does not start, and this capture does not show why.",
                 share(budget[Part::Queued]));
        verdict.outlook = "The GPU may be busy with another process, or with work that is not in the trace.";
    } else if (2 * budget[Part::Queued] > budget.total() - budget.compute()) {
        verdict.headline =
            fill("The GPU computes for %1 of the time; %2 goes to the gaps between kernels that were already queued.",
                 share(budget.compute()), share(budget[Part::Queued]));
        verdict.outlook = "The host keeps up. Fewer, longer kernels would close those gaps.";
    } else if (const Part largest = budget.largest([](Part part) { return !isCompute(part); }).front();
               percentOf(double(budget[largest]), double(budget.total())) >= thresholds::kFindingPercent) {
        verdict.headline = fill("The GPU computes for %1 of the time; the largest other part is \"%2\", at %3.",
                                share(budget.compute()), partTitle(largest), share(budget[largest]));
    } else {
        verdict.headline = fill("The GPU computes for %1 of the time, and no single loss reaches %2%.",
                                share(budget.compute()), formatCount(thresholds::kFindingPercent));
    }
}

} // namespace

QString describeHardware(const Run& run) {
    std::set<std::pair<QString, int>> gpus;
    std::map<QString, int64_t> byModel;
    for (const RankId index : run.workers) {
        const Rank& rank = run.trace.devices[index];
        if (gpus.insert(run.trace.gpuIdentity(rank)).second)
            ++byModel[rank.gpu.name.isEmpty() ? "GPU" : withoutBackticks(rank.gpu.name)];
    }
    QStringList models;
    for (const auto& [name, count] : byModel)
        models << formatCount(count) + " × " + name;
    const bool isModelled = std::any_of(run.trace.files.begin(), run.trace.files.end(),
                                        [](const SourceFile& file) { return file.isModelled; });
    return (gpus.size() < run.workers.size() ? counted(int64_t(run.workers.size()), "rank") + " on " : QString()) +
           listed(models) + (isModelled ? " (a modelled trace)" : "");
}

Verdict verdictOn(const Analysis& analysis, const Findings& findings, const Opportunities& opportunities) {
    if (const auto& gpus = analysis.run->sideFiles.gpus; analysis.trace().files.empty() && !gpus.empty()) {
        double utilization = 0;
        for (const SmiGpu& gpu : gpus)
            utilization += gpu.mean(SmiGpu::Utilization).value_or(0) / double(gpus.size());
        return {fill("By nvidia-smi, %1 ran a kernel for %2 of the time.", counted(int64_t(gpus.size()), "GPU"),
                     formatPercent(utilization)),
                "Without a trace, nothing can be said of why.",
                {},
                {{formatPercent(utilization), "mean utilization"}}};
    }
    if (analysis.run->workers.empty() && analysis.trace().isAnyFileUnfinished())
        return {"This trace looks unfinished, and no kernels can be read from it.",
                "The capture itself may be whole: copy or export it again."};
    if (analysis.run->workers.empty())
        return {"This capture holds no GPU work.", "It has no kernels; the warnings say how to get them."};
    if (analysis.choice.mode == WindowChoice::Auto && analysis.steps.empty() &&
        analysis.trace().isAnyFileUnfinished() && analysis.run->earlyEnd)
        return {"The trace is cut short before any step is whole, so there is no verdict.",
                "Copy it again, or capture anew. The findings are of the part that is there."};
    Verdict verdict;
    if (findings.empty()) {
        describeNoFinding(analysis, verdict);
    } else {
        verdict.headline = findings.front().headline.text();
        verdict.outlook = findings.front().outlook.text();
    }
    if (!opportunities.empty()) {
        const Opportunity& best = opportunities.front();
        // Stalls come first, unless cheaper work would win more.
        verdict.outlook +=
            ' ' + (findings.empty() || best.percent > findings.front().percent ? best.summary() : best.headline.text());
        verdict.outlook = verdict.outlook.trimmed();
    }
    const QString steps = describeSteps(analysis);
    verdict.context =
        describeHardware(*analysis.run) + (steps.isEmpty() ? "" : ", " + steps) + ". " + describeWindow(analysis);
    if (const QString doubt = doubtAboutSteps(analysis); !doubt.isEmpty())
        verdict.context += ' ' + doubt;

    const ClassStats* main = analysis.mainClass();
    verdict.figures = {main ? KeyFigure{formatDuration(main->median), stepNoun(main->kind) + ", median"}
                            : KeyFigure{formatDuration(analysis.length()), "analysed"},
                       {formatShare(double(analysis.total.compute()), double(analysis.total.total())), "compute"},
                       largestLoss(analysis.total)};
    return verdict;
}

} // namespace nsx
