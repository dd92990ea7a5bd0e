#include "core/analysis/steps/steps.h"

#include "core/analysis/passes/rhythm.h"
#include "core/analysis/steps/step_labels.h"
#include "core/analysis/steps/step_marks.h"
#include "core/analysis/steps/step_merge.h"
#include "core/analysis/steps/step_pattern.h"
#include "core/analysis/thresholds.h"
#include "core/base/parallel.h"
#include "core/base/search.h"

#include <set>

namespace nsx {
namespace {

using ByWorker = std::vector<StepDrafts>;

size_t workerWithMost(const ByWorker& drafts) {
    const auto hasFewer = [](const StepDrafts& a, const StepDrafts& b) { return a.size() < b.size(); };
    return size_t(std::max_element(drafts.begin(), drafts.end(), hasFewer) - drafts.begin());
}

size_t mostSteps(const ByWorker& drafts) {
    return drafts.empty() ? 0 : drafts[workerWithMost(drafts)].size();
}

struct Inferred {
    ByWorker drafts;
    bool isSure = false;
    NameId range = kNoName;
};

/// A process that is unsure of its steps, such as a stage without an embedding or a head, yields to one that is sure.
Inferred inferSteps(const Run& run, const RangeMeanings& meanings) {
    const std::vector<std::vector<size_t>> processes = run.workersByProcess();
    std::vector<InferredSteps> found = parallelMap(processes.size(), [&](size_t process) {
        std::vector<RankId> ranks;
        for (const size_t worker : processes[process])
            ranks.push_back(run.workers[worker]);
        return ranks.empty() ? InferredSteps() : stepsFromRepetition(run, ranks);
    });
    const InferredSteps& best = *std::max_element(found.begin(), found.end(), [](auto& a, auto& b) {
        return std::pair(a.isSure, a.count) < std::pair(b.isSure, b.count);
    });
    Inferred inferred = {ByWorker(run.workers.size()), best.isSure, best.range};
    for (size_t process = 0; process < processes.size(); ++process) {
        InferredSteps& own = found[process];
        if (own.count == 0 || (!own.isSure && !areAlike(own.count, best.count) && own.count + 1 != best.count))
            continue;
        for (size_t i = 0; i < own.byRank.size(); ++i) {
            const size_t worker = processes[process][i];
            inferred.drafts[worker] = std::move(own.byRank[i]);
            meanings.markWarmup(run.trace.devices[run.workers[worker]], inferred.drafts[worker]);
            meanings.classify(run.trace.devices[run.workers[worker]], inferred.drafts[worker]);
        }
    }
    return inferred;
}

/// Drops the steps that lack kernels, unless most do.
void dropIncomplete(const Spans& lost, StepDrafts& drafts) {
    const auto isIncomplete = [&](const StepDraft& draft) { return overlapWith(lost, draft.label) > 0; };
    if (lost.empty() || 2 * size_t(std::count_if(drafts.begin(), drafts.end(), isIncomplete)) > drafts.size())
        return;
    for (size_t i = 1; i < drafts.size(); ++i) {
        const Span since = {drafts[i - 1].label.start, std::max(drafts[i - 1].label.end, drafts[i].label.start)};
        drafts[i].followsBreak |= overlapWith(lost, since) > 0;
    }
    std::erase_if(drafts, isIncomplete);
}

/// What lies between the first step and the last on one rank, and is not analysed.
Spans skippedOn(const std::vector<Step>& steps, RankId rank) {
    std::vector<Span> analysed;
    for (const Step& step : steps) {
        for (const Step::Share& share : step.shares) {
            if (share.rank == rank && !step.isWarmup)
                analysed.push_back(share.span);
        }
    }
    const Spans spans = unionOf(std::move(analysed));
    return spans.empty() ? Spans() : difference({{spans.front().start, spans.back().end}}, spans);
}

} // namespace

size_t Steps::warmupCount() const {
    return size_t(std::count_if(list.begin(), list.end(), std::mem_fn(&Step::isWarmup)));
}

std::vector<StepClass> Steps::classes() const {
    std::set<StepClass> kinds;
    for (const Step& step : list) {
        if (!step.isWarmup)
            kinds.insert(step.kind);
    }
    return {kinds.begin(), kinds.end()};
}

size_t Steps::nearest(Nanos time) const {
    const size_t at =
        std::min(list.size() - 1, countBefore(list, [&](const Step& step) { return step.span.end <= time; }));
    return at > 0 && list[at].span.start > time ? at - 1 : at;
}

Steps findSteps(const Run& run, const QString& pattern, bool mayPause) {
    const RangeMeanings meanings(run);
    LabelledSteps labelled = stepsFromLabels(run, meanings, pattern);
    Steps steps = {.engine = labelled.engine ? labelled.engine : Engines::builtIn().byKernels(run.trace)};
    ByWorker drafts = std::move(labelled.byWorker);
    Inferred inferred =
        !run.workers.empty() && (drafts.empty() || labelled.mayBeLoops) ? inferSteps(run, meanings) : Inferred();
    if (drafts.empty() ||
        (inferred.isSure && mostSteps(inferred.drafts) >= thresholds::kStepsInALoop * mostSteps(drafts))) {
        drafts = std::move(inferred.drafts);
        steps.source = StepSource::Pattern;
        steps.isGuess = !inferred.isSure && mostSteps(drafts) > 1;
        steps.rangeAroundEach = inferred.range;
    } else {
        steps.source = StepSource::Labels;
        steps.families = labelled.families;
        for (const FamilyId family : steps.families)
            steps.labels << run.traits.families().text(family);
        std::sort(steps.families.begin(), steps.families.end());
    }
    for (size_t i = 0; i < drafts.size(); ++i)
        dropIncomplete(run.lost.onHost[run.trace.devices[run.workers[i]].process], drafts[i]);
    if (mostSteps(drafts) == 0)
        return {.engine = steps.engine};

    // Training never waits for requests.
    const std::vector<PlacedSteps> placed =
        placeSteps(run, drafts, mayPause && (!run.traits.isTraining() || labelled.engine));
    const size_t reference = workerWithMost(drafts);
    steps.pauses = placed[reference].pauses;
    steps.list = mergeRanks(run, drafts, placed, reference);
    markSteps(run, steps);
    steps.skipped = skippedOn(steps.list, run.workers[reference]);
    return steps;
}

} // namespace nsx
