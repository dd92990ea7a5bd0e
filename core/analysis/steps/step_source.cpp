#include "core/analysis/steps/step_source.h"

#include "core/analysis/passes/rhythm.h"
#include "core/analysis/steps/step_labels.h"
#include "core/analysis/steps/step_pattern.h"
#include "core/analysis/thresholds.h"
#include "core/base/parallel.h"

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

} // namespace

DraftedSteps draftSteps(const Run& run) {
    const RangeMeanings meanings(run);
    LabelledSteps labelled = stepsFromLabels(run, meanings, run.stepPattern);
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
    if (const std::optional<EarlyEnd> early = run.earlyEnd) {
        for (StepDrafts& own : drafts)
            std::erase_if(own, [&](const StepDraft& draft) {
                return draft.label.end >= early->onHost || draft.lastKernelEnd >= early->onGpu;
            });
    }
    if (mostSteps(drafts) == 0)
        return {.origin = {.engine = steps.engine}};
    const size_t reference = workerWithMost(drafts);
    // Training never waits for requests.
    return {std::move(steps), std::move(drafts), reference, !run.traits.isTraining() || labelled.engine};
}

} // namespace nsx
