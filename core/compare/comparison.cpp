#include "core/compare/comparison.h"

#include "core/analysis/job_shape.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/compare/fairness.h"
#include "core/compare/narrative.h"
#include "core/compare/noise.h"
#include "core/compare/settings.h"

namespace nsx {
namespace {

std::vector<Bridge> buildBridges(const Analysis& a, const Analysis& b) {
    if (a.classes.empty() || b.classes.empty())
        return {buildBridge(a, nullptr, b, nullptr)};
    std::vector<Bridge> bridges;
    for (size_t kind = 0; kind < kStepClassCount; ++kind) {
        const ClassStats* inA = a.classOf(StepClass(kind));
        const ClassStats* inB = b.classOf(StepClass(kind));
        if (inA && inB)
            bridges.push_back(buildBridge(a, inA, b, inB));
    }
    // By both runs' counts, so that swapping them keeps the basis.
    const auto steps = [](const Bridge& bridge) {
        return bridge.baselineSteps->steps.size() * bridge.candidateSteps->steps.size();
    };
    std::stable_sort(bridges.begin(), bridges.end(),
                     [&](const Bridge& x, const Bridge& y) { return steps(x) > steps(y); });
    if (bridges.empty() ||
        (bridges[0].baselineSteps != a.classes.data() && bridges[0].candidateSteps != b.classes.data()))
        bridges.insert(bridges.begin(), buildBridge(a, a.classes.data(), b, b.classes.data()));
    return bridges;
}

Comparison::Outcome outcomeOf(const Bridge& bridge) {
    if (isNoChange(bridge.step.baseline, bridge.step.candidate, bridge.margin()))
        return Comparison::NoChange;
    return bridge.step.delta() < 0 ? Comparison::Faster : Comparison::Slower;
}

std::optional<Pair> timeAToken(const Bridge& bridge) {
    const double a = bridge.baselineSteps ? bridge.baselineSteps->tokensAStep.value_or(0) : 0;
    const double b = bridge.candidateSteps ? bridge.candidateSteps->tokensAStep.value_or(0) : 0;
    if (a == 0 || b == 0 || std::max(a, b) < thresholds::kOtherTokensFactor * std::min(a, b))
        return std::nullopt;
    return Pair{bridge.step.baseline / a, bridge.step.candidate / b};
}

double workRatioOf(const Comparison& comparison) {
    const JobShape a = jobShapeOf(comparison.baseline->analysis);
    const JobShape b = jobShapeOf(comparison.candidate->analysis);
    if (!comparison.rankRatio || !a.replicas || !b.replicas || !comparison.basis().candidateSteps ||
        comparison.timeAToken)
        return 1;
    const Pair compute = comparison.basis().sum(isCompute);
    return workOfCopies(double(*b.replicas) / *a.replicas,
                        *comparison.rankRatio * ratio(compute.candidate, compute.baseline));
}

std::optional<Prediction> projectBaseline(const Analysis& baseline, const Analysis& candidate, const Bridge& basis) {
    const std::optional<Index> from = tensorParallelSize(baseline);
    const std::optional<Index> to = tensorParallelSize(candidate);
    if (!from || !to || from == to || !basis.baselineSteps)
        return std::nullopt;
    Prediction projection = predict(baseline, {{Edit::Tp, {}, *to}}, basis.baselineSteps->kind);
    return projection.step ? std::optional(std::move(projection)) : std::nullopt;
}

} // namespace

double Comparison::speedup() const {
    return basis().step.candidate > 0 ? basis().step.baseline / basis().step.candidate : 1;
}

double Comparison::slowdownPercent() const {
    return percentOf(basis().step.delta(), basis().step.baseline);
}

const char* outcomeKey(Comparison::Outcome outcome) {
    return outcome == Comparison::Faster ? "faster" : outcome == Comparison::Slower ? "slower" : "no_change";
}

ComparisonPtr compare(const ExplanationPtr& baseline, const ExplanationPtr& candidate) {
    auto comparison = std::make_shared<Comparison>(
        Comparison{baseline, candidate, buildBridges(baseline->analysis, candidate->analysis)});
    const size_t ranksA = baseline->analysis.run->workers.size();
    const size_t ranksB = candidate->analysis.run->workers.size();
    if (ranksA != ranksB && ranksA > 0 && ranksB > 0)
        comparison->rankRatio = double(ranksB) / double(ranksA);
    comparison->outcome = outcomeOf(comparison->basis());
    comparison->timeAToken = timeAToken(comparison->basis());
    comparison->workRatio = workRatioOf(*comparison);
    comparison->models = pairModels(baseline->analysis, candidate->analysis, comparison->basis());
    comparison->projection = projectBaseline(baseline->analysis, candidate->analysis, comparison->basis());
    comparison->settings = compareSettings(*comparison);
    comparison->warnings = fairnessWarnings(*comparison);
    comparison->reasons = findReasons(*comparison);
    comparison->verdict = comparisonVerdict(*comparison);
    if (ranksA > 0 && ranksB > 0)
        comparison->verdict.setCaveat((candidate->verdict.caveat.isEmpty() ? baseline : candidate)->verdict.caveat,
                                      comparison->warnings);
    return comparison;
}

} // namespace nsx
