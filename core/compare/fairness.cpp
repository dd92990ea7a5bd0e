#include "core/compare/fairness.h"

#include "core/analysis/job_shape.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/compare/settings.h"

namespace nsx {
namespace {

void warnOfProfilers(const Trace& a, const Trace& b, QStringList& warnings) {
    const auto describe = [](const Trace& trace) {
        QStringList settings = profilerSettings(trace);
        std::transform(settings.begin(), settings.end(), settings.begin(), named);
        return trace.source->profiler() + (settings.isEmpty() ? QString() : " with " + listed(settings));
    };
    if (describe(a) != describe(b)) {
        warnings << fill("The profilers' costs differ: the baseline was recorded by %1, and the candidate by %2. A "
                         "change in launching or host time may be theirs; the kernels' times can be compared.",
                         describe(a), describe(b));
    }
}

void warnOfSteps(const Comparison& comparison, QStringList& warnings) {
    const ClassStats* a = comparison.basis().baselineSteps;
    const ClassStats* b = comparison.basis().candidateSteps;
    if (!a || !b) {
        warnings << "At least one run has no steps, so whole windows are compared, start-up included. That is fair "
                    "only if both did the same work; `--step` names the steps.";
        return;
    }
    if (a->kind != b->kind)
        warnings << fill(
            "The baseline's steps are of the class %1 and the candidate's of %2. Check that they are the same work.",
            named(stepClassKey(a->kind)), named(stepClassKey(b->kind)));
    if (comparison.timeAToken) {
        warnings << fill("A step holds %1 tokens in the baseline and %2 in the candidate, so compare the time a token "
                         "rather than the time a step.",
                         formatCount(std::llround(a->tokensAStep.value_or(0))),
                         formatCount(std::llround(b->tokensAStep.value_or(0))));
    }
    if (std::min(a->steps.size(), b->steps.size()) < thresholds::kFewestStepsForNoise)
        warnings << "With under five steps in a run, little can be said of the noise.";
    const bool hasOpaqueGraphs = a->budget[Part::Graph] > 0 || b->budget[Part::Graph] > 0;
    if (!hasOpaqueGraphs && std::max(a->kernelsAStep, b->kernelsAStep) >
                                thresholds::kOtherKernelsFactor * std::min(a->kernelsAStep, b->kernelsAStep)) {
        warnings << fill("A step has %1 kernels in the baseline and %2 in the candidate. Unless fusing or splitting "
                         "the model explains that, the work differs.",
                         formatCount(std::llround(a->kernelsAStep)), formatCount(std::llround(b->kernelsAStep)));
    }
}

/// Labels seldom give the context's length, but only attention grows with it.
void warnOfContexts(const Comparison& comparison, QStringList& warnings) {
    const ClassStats* a = comparison.basis().baselineSteps;
    const ClassStats* b = comparison.basis().candidateSteps;
    if (!a || !b)
        return;
    const auto differ = [](double x, double y, double factor) { return std::max(x, y) > factor * std::min(x, y); };
    if (a->context && b->context) {
        if (differ(*a->context, *b->context, thresholds::kSameGemmFactor))
            warnings << fill("The context lengths differ: %1 tokens a request in the baseline and %2 in the candidate. "
                             "Attention grows with them.",
                             formatCount(std::llround(*a->context)), formatCount(std::llround(*b->context)));
        return;
    }
    const auto inAStep = [&](Part part) { return Pair{a->aStep(a->budget[part]), b->aStep(b->budget[part])}; };
    const Pair attention = inAStep(Part::Attention);
    const Pair gemm = inAStep(Part::Gemm);
    if (comparison.timeAToken || std::min(attention.baseline, attention.candidate) == 0 ||
        differ(gemm.baseline, gemm.candidate, thresholds::kSameGemmFactor) ||
        !differ(attention.baseline, attention.candidate, thresholds::kOtherContextFactor) ||
        std::abs(attention.delta()) < std::min(a->mean, b->mean) / thresholds::kReasonOfStepOneIn)
        return;
    warnings << fill(
        "Attention takes %1 a step in the baseline and %2 in the candidate, while the matrix products take "
        "the same. Unless the attention backend changed, the context lengths differ.",
        formatDuration(attention.baseline), formatDuration(attention.candidate));
}

} // namespace

bool isOtherWork(const Budget& a, const Budget& b) {
    Pair foreign;
    for (const Part part : kParts) {
        foreign.baseline += isCompute(part) && b[part] == 0 ? double(a[part]) : 0;
        foreign.candidate += isCompute(part) && a[part] == 0 ? double(b[part]) : 0;
    }
    return a[Part::Graph] == 0 && b[Part::Graph] == 0 &&
           std::max(ratio(foreign.baseline, double(a.compute())), ratio(foreign.candidate, double(b.compute()))) >
               thresholds::kForeignShare;
}

QStringList fairnessWarnings(const Comparison& comparison) {
    const Analysis& a = comparison.baseline->analysis;
    const Analysis& b = comparison.candidate->analysis;
    if (a.run->workers.empty() || b.run->workers.empty())
        return {"One of the runs holds no GPU work, so there is nothing to compare."};
    QStringList warnings;
    warnOfProfilers(a.trace(), b.trace(), warnings);
    warnOfSteps(comparison, warnings);
    warnOfContexts(comparison, warnings);
    if (gpuModels(*a.run) != gpuModels(*b.run))
        warnings << fill("The runs used different GPUs: %1 and %2.", named(gpuModels(*a.run)),
                         named(gpuModels(*b.run)));
    for (const Run* run : {a.run.get(), b.run.get()}) {
        if (physicalGpuCount(*run) < run->workers.size())
            warnings << fill("Ranks of %1 share a GPU, so it says little of how separate GPUs would scale.",
                             named(run->title));
    }
    const bool graphsDiffer = (graphShare(a, comparison.basis().baselineSteps) > thresholds::kGraphedShare) !=
                              (graphShare(b, comparison.basis().candidateSteps) > thresholds::kGraphedShare);
    if (graphsDiffer && comparison.rankRatio)
        warnings << "Only one of the runs uses CUDA graphs, which mixes that gain into the scaling.";
    if ((a.total[Part::Graph] > 0) != (b.total[Part::Graph] > 0))
        warnings << "One run's graphs were traced without their kernels, so compute cannot be compared by category. " +
                        b.trace().remedy(Missing::GraphKernelsOfOneRun).english();
    else if (isOtherWork(budgetOf(a, comparison.basis().baselineSteps), budgetOf(b, comparison.basis().candidateSteps)))
        warnings << "Over a quarter of one run's compute is of kinds that the other lacks, so they may not be the same "
                    "work.";
    warnings.removeDuplicates();
    return warnings;
}

} // namespace nsx
