#include "core/analysis/steps/step_merge.h"

#include "core/analysis/thresholds.h"
#include "core/base/containers/search.h"
#include "core/base/parallel.h"

namespace nsx {
namespace {

using StepList = std::vector<Step>;
using Matches = std::vector<std::optional<size_t>>;

Step stepOn(const Run& run, RankId rank, Span span, int64_t kernels) {
    return {.shares = {{rank, span}}, .span = span, .budget = run.ledger(rank).budget(span), .kernels = kernels};
}

void absorb(Step& step, const Step& other) {
    step.shares.insert(step.shares.end(), other.shares.begin(), other.shares.end());
    step.span = step.span.unitedWith(other.span);
    step.budget += other.budget;
    step.kernels += other.kernels;
    step.isWarmup |= other.isWarmup;
}

/// A process has one list of steps, however many GPUs it drives.
StepList stepsOfProcess(const Run& run, const std::vector<size_t>& workers, const std::vector<StepDrafts>& drafts,
                        const std::vector<PlacedSteps>& placed) {
    std::map<size_t, Step> byOrdinal;
    for (const size_t worker : workers) {
        for (size_t i = 0; i < drafts[worker].size(); ++i) {
            const StepDraft& draft = drafts[worker][i];
            Step step = stepOn(run, run.workers[worker], placed[worker].spans[i], draft.kernels);
            step.kind = draft.work.kind.value_or(StepClass::Common);
            step.opensRequest = draft.opensRequest;
            step.tokens = draft.work.tokens;
            step.requests = draft.work.requests;
            step.contextTokens = draft.work.contextTokens;
            step.isWarmup = draft.isNamedWarmup;
            step.opensPhase = draft.opensPhase;
            if (const auto [known, isNew] = byOrdinal.try_emplace(draft.ordinal, step); !isNew)
                absorb(known->second, step);
        }
    }
    StepList steps;
    for (auto& entry : byOrdinal)
        steps.push_back(std::move(entry.second));
    return steps;
}

Matches matchByOverlap(const StepList& reference, const StepList& steps) {
    Matches matches(steps.size());
    for (size_t i = 0; i < steps.size(); ++i) {
        const Span span = steps[i].span;
        const size_t at = countBefore(reference, [&](const Step& step) { return step.span.end <= span.middle(); });
        if (at < reference.size() && reference[at].kind == steps[i].kind &&
            2 * reference[at].span.overlap(span) > std::max(span.length(), reference[at].span.length()))
            matches[i] = at;
    }
    return matches;
}

Matches matchByOrder(size_t referenceCount, size_t count, int64_t offset) {
    Matches matches(count);
    for (size_t i = 0; i < count; ++i) {
        if (const int64_t at = int64_t(i) + offset; at >= 0 && at < int64_t(referenceCount))
            matches[i] = size_t(at);
    }
    return matches;
}

/// For each of `steps`, the one of `reference` that is the same step. By overlap, which lines up captures that start or
/// stop mid-way; by order where pipeline stages run the same steps at different times.
Matches matchSteps(const StepList& reference, const StepList& steps, bool isStage) {
    const auto isAlike = [](const Step& a, const Step& b) { return a.kind == b.kind; };
    const bool areSame = std::equal(reference.begin(), reference.end(), steps.begin(), steps.end(), isAlike);
    if (isStage && !areSame) {
        const size_t middle = steps.size() / 2;
        const size_t at =
            countBefore(reference, [&](const Step& s) { return s.span.end <= steps[middle].span.middle(); });
        return matchByOrder(reference.size(), steps.size(), int64_t(at) - int64_t(middle));
    }
    Matches matches = matchByOverlap(reference, steps);
    const auto matched = size_t(std::count_if(matches.begin(), matches.end(), [](auto at) { return at.has_value(); }));
    const bool isShifted = !isStage && !matches.front() != !matches.back() &&
                           100 * matched >= thresholds::kOverlappingStepsPercent * steps.size() &&
                           matches[steps.size() / 2] != steps.size() / 2;
    return areSame && !isShifted ? matchByOrder(reference.size(), steps.size(), 0) : matches;
}

bool isPipelineStage(const Run& run, RankId rank) {
    const std::vector<CommCall>& calls = run.collectives.calls[rank].list;
    return std::any_of(calls.begin(), calls.end(), [](const CommCall& call) { return call.kind == CommOp::SendRecv; });
}

} // namespace

std::vector<Step> mergeRanks(const Run& run, const std::vector<StepDrafts>& drafts,
                             const std::vector<PlacedSteps>& placed, size_t referenceWorker) {
    const std::vector<std::vector<size_t>> processes = run.workersByProcess();
    const std::vector<StepList> byProcess =
        parallelMap(processes.size(), [&](size_t i) { return stepsOfProcess(run, processes[i], drafts, placed); });
    const StepList& reference = byProcess[run.trace.devices[run.workers[referenceWorker]].process];
    StepList merged = reference;
    for (size_t process = 0; process < processes.size(); ++process) {
        for (const size_t worker : processes[process]) {
            for (size_t i = 0; drafts[worker].empty() && i < reference.size(); ++i) {
                const auto kernels = int64_t(reference[i].mean(reference[i].kernels));
                absorb(merged[i], stepOn(run, run.workers[worker], reference[i].shares.front().span, kernels));
            }
        }
        const StepList& steps = byProcess[process];
        if (steps.empty() || &steps == &reference)
            continue;
        const bool isStage = isPipelineStage(run, steps.front().shares.front().rank);
        const Matches matches = matchSteps(reference, steps, isStage);
        for (size_t i = 0; i < steps.size(); ++i) {
            if (const auto match = matches[i])
                absorb(merged[*match], steps[i]);
            else if (!isStage)
                merged.push_back(steps[i]);
        }
    }
    std::stable_sort(merged.begin(), merged.end(),
                     [](const Step& a, const Step& b) { return a.span.end < b.span.end; });
    return merged;
}

} // namespace nsx
