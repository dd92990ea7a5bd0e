#include "core/analysis/steps/steps.h"

#include "core/analysis/stats/statistics.h"
#include "core/analysis/steps/step_clock.h"
#include "core/analysis/steps/step_labels.h"
#include "core/analysis/steps/step_pattern.h"
#include "core/analysis/thresholds.h"
#include "core/base/parallel.h"
#include "core/base/search.h"

namespace nsx {
namespace {

using StepList = std::vector<Step>;

Step stepOn(const Run& run, RankId rank, Span span) {
    return {.shares = {{rank, span}}, .span = span, .budget = run.ledger(rank).budget(span)};
}

template <typename Measure>
double medianOver(const StepList& steps, StepClass kind, const Measure& measure) {
    std::vector<double> values;
    for (const Step& step : steps) {
        if (step.kind == kind)
            values.push_back(measure(step));
    }
    return medianOf(std::move(values));
}

double computeOf(const Step& step) {
    return step.mean(step.budget.compute());
}

/// Steps that no label has classed are `Common` where they have about the usual kernels.
void separateOddShapes(StepList& steps) {
    const auto kernelsOf = [](const Step& step) { return step.mean(step.kernels); };
    const double kernels = medianOver(steps, StepClass::Common, kernelsOf);
    const double compute = medianOver(steps, StepClass::Common, computeOf);
    const double spread =
        medianOver(steps, StepClass::Common, [&](const Step& step) { return std::abs(kernelsOf(step) - kernels); });
    for (Step& step : steps) {
        const bool isOdd = std::abs(kernelsOf(step) - kernels) > std::max({1.0, kernels / thresholds::kOddCountOneIn,
                                                                           thresholds::kOddSpreads * spread}) ||
                           computeOf(step) > thresholds::kOddComputeFactor * compute;
        if (step.kind == StepClass::Common && isOdd)
            step.kind = StepClass::Other;
    }
}

StepList rankSteps(const Run& run, RankId rank, const StepDrafts& drafts) {
    const std::vector<Span> spans = placeSteps(run, rank, drafts);
    StepList steps;
    for (size_t i = 0; i < drafts.size(); ++i) {
        Step& step = steps.emplace_back(stepOn(run, rank, spans[i]));
        step.kernels = drafts[i].kernels;
        step.kind = drafts[i].work.kind.value_or(StepClass::Common);
        step.tokens = drafts[i].work.tokens;
        step.requests = drafts[i].work.requests;
    }
    return steps;
}

/// For each of `steps`, the one of `reference` that is the same step. By overlap, which lines up captures that start or
/// stop mid-way; by order where pipeline stages run the same steps at different times.
std::vector<std::optional<size_t>> matchSteps(const StepList& reference, const StepList& steps) {
    std::vector<std::optional<size_t>> matches(steps.size());
    size_t matched = 0;
    for (size_t i = 0; i < steps.size(); ++i) {
        const Span span = steps[i].span;
        const size_t at = countBefore(reference, [&](const Step& step) { return step.span.end <= span.middle(); });
        if (at < reference.size() && reference[at].kind == steps[i].kind &&
            2 * reference[at].span.overlap(span) > std::max(span.length(), reference[at].span.length())) {
            matches[i] = at;
            ++matched;
        }
    }
    const auto isAlike = [](const Step& a, const Step& b) { return a.kind == b.kind; };
    const bool isShifted = !steps.empty() && !matches.front() != !matches.back() &&
                           100 * matched >= thresholds::kOverlappingStepsPercent * steps.size() &&
                           matches[steps.size() / 2] != steps.size() / 2;
    if (!isShifted && std::equal(reference.begin(), reference.end(), steps.begin(), steps.end(), isAlike)) {
        for (size_t i = 0; i < steps.size(); ++i)
            matches[i] = i;
    }
    return matches;
}

void absorb(Step& step, const Step& other) {
    step.shares.push_back(other.shares.front());
    step.span = step.span.unitedWith(other.span);
    step.budget += other.budget;
    step.kernels += other.kernels;
}

/// One list for the run. A step that only some ranks have stays theirs, and a rank without any borrows the others'.
StepList mergeRanks(const Run& run, const std::vector<StepList>& byWorker, size_t referenceWorker) {
    const StepList& reference = byWorker[referenceWorker];
    StepList merged = reference;
    for (size_t worker = 0; worker < byWorker.size(); ++worker) {
        if (worker == referenceWorker)
            continue;
        const StepList& steps = byWorker[worker];
        for (size_t i = 0; steps.empty() && i < reference.size(); ++i) {
            Step borrowed = stepOn(run, run.workers[worker], reference[i].span);
            borrowed.kernels = reference[i].kernels;
            absorb(merged[i], borrowed);
        }
        const auto matches = matchSteps(reference, steps);
        for (size_t i = 0; i < steps.size(); ++i) {
            if (const auto match = matches[i])
                absorb(merged[*match], steps[i]);
            else
                merged.push_back(steps[i]);
        }
    }
    std::stable_sort(merged.begin(), merged.end(),
                     [](const Step& a, const Step& b) { return a.span.end < b.span.end; });
    return merged;
}

void markOutliers(StepList& steps) {
    for (size_t kind = 0; kind < kStepClassCount; ++kind) {
        const double median = medianOver(steps, StepClass(kind), [](const Step& step) { return step.duration(); });
        const double compute = medianOver(steps, StepClass(kind), computeOf);
        for (Step& step : steps) {
            if (step.kind == StepClass(kind))
                step.isOutlier =
                    step.duration() - std::max(0.0, computeOf(step) - compute) > thresholds::kOutlierFactor * median;
        }
    }
}

void markWarmup(const Run& run, StepList& steps) {
    const size_t most = steps.size() / 2;
    std::vector<Nanos> previousEnd(run.trace.rankCount, run.trace.extent.start);
    size_t count = 0;
    for (size_t i = 0; i < most && i < count + thresholds::kQuietSteps; ++i) {
        for (const Step::Share& share : steps[i].shares) {
            const Span sinceLast = {std::exchange(previousEnd[share.rank], share.span.end), share.span.end};
            if (run.ledger(share.rank).budget(sinceLast)[Part::Load] > 0)
                count = i + 1;
        }
    }
    while (count < std::min(most, thresholds::kMostSlowWarmupSteps) && steps[count].isOutlier)
        ++count;
    for (size_t i = 0; i < count; ++i)
        steps[i].isWarmup = true;
}

} // namespace

size_t Steps::warmupCount() const {
    return countBefore(list, [](const Step& step) { return step.isWarmup; });
}

size_t Steps::nearest(Nanos time) const {
    const size_t at =
        std::min(list.size() - 1, countBefore(list, [&](const Step& step) { return step.span.end <= time; }));
    return at > 0 && list[at].span.start > time ? at - 1 : at;
}

Steps findSteps(const Run& run, const QString& pattern) {
    LabelledSteps labelled = stepsFromLabels(run, pattern);
    Steps steps = {.labels = labelled.families,
                   .engine = labelled.engine ? labelled.engine : Engines::builtIn().byKernels(run.trace)};
    const bool hasLabels = !labelled.byWorker.empty();
    const std::vector<StepList> byWorker = parallelMap(run.workers.size(), [&](size_t i) {
        const RankId rank = run.workers[i];
        return rankSteps(run, rank,
                         hasLabels ? labelled.byWorker[i] : stepsFromRepetition(run, run.trace.devices[rank]));
    });
    const auto reference = std::max_element(byWorker.begin(), byWorker.end(),
                                            [](const StepList& a, const StepList& b) { return a.size() < b.size(); });
    if (reference == byWorker.end() || reference->empty())
        return steps;

    steps.source = hasLabels ? StepSource::Labels : StepSource::Pattern;
    for (size_t i = 1; i < reference->size(); ++i)
        appendSpan(steps.pauses, {(*reference)[i - 1].span.end, (*reference)[i].span.start});
    steps.list = mergeRanks(run, byWorker, size_t(reference - byWorker.begin()));
    separateOddShapes(steps.list);
    markOutliers(steps.list);
    markWarmup(run, steps.list);
    return steps;
}

} // namespace nsx
