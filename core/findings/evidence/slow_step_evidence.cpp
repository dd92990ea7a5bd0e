#include "core/findings/evidence/slow_step_evidence.h"

#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

std::optional<size_t> periodOf(const std::vector<size_t>& places) {
    Groups<size_t> distances;
    for (size_t i = 1; i < places.size(); ++i)
        ++distances[places[i] - places[i - 1]];
    if (distances.empty())
        return std::nullopt;
    const auto* usual = distances.largest().front();
    return usual->key > 1 && usual->value >= thresholds::kFewestRecurrences && 2 * usual->value >= places.size() - 1
               ? std::optional(size_t(usual->key))
               : std::nullopt;
}

} // namespace

std::vector<size_t> slowPlaces(const Loss& loss) {
    std::vector<double> sorted = loss.byStep;
    std::sort(sorted.begin(), sorted.end(), std::greater<>());
    double passed = 0;
    const auto typical =
        std::find_if(sorted.begin(), sorted.end(), [&](double lost) { return (passed += lost) > loss.total / 2; });
    std::vector<size_t> places;
    for (size_t place = 0; typical != sorted.end() && place < loss.byStep.size(); ++place) {
        if (loss.byStep[place] >= *typical / thresholds::kSlowStepLossOneIn)
            places.push_back(place);
    }
    return thresholds::kSlowStepsOneIn * places.size() < loss.byStep.size() ? places : std::vector<size_t>();
}

bool describeSlowSteps(const Inquiry& inquiry, const Loss& loss, const QString& cause, Finding& finding) {
    const std::vector<size_t> places = inquiry.stepsARank() > 0 ? slowPlaces(loss) : std::vector<size_t>();
    if (places.empty())
        return false;
    const Analysis& analysis = inquiry.analysis();
    std::vector<double> lost;
    std::vector<double> durations;
    for (const size_t place : places) {
        lost.push_back(loss.byStep[place]);
        durations.push_back(inquiry.stepAt(place).duration());
    }
    const StepClass kind = finding.cost.kind.value_or(analysis.classes.front().kind);
    const ClassStats& stats = *analysis.classOf(kind);
    const Statement which = {"%1 of %2", figure::Count{int64_t(places.size())},
                             figure::Count{int64_t(analysis.steps.size()), "step"}};
    const bool isOne = places.size() == 1;
    finding.kind = "slow_steps";
    finding.title = fill("%1 time %2", isOne ? "One step loses" : "A few steps lose", cause);
    finding.headline = {"Slow steps: %1 %2 %3%4 %5.", which, isOne ? "loses" : "lose", figure::Time{medianOf(lost)},
                        isOne ? "" : " each",         cause};
    finding.outlook = {"Mending that would take %1.", finding.improvement()};
    const Statement length = {"%1 %2", isOne ? "That step takes" : "Those steps take",
                              figure::Time{medianOf(durations)}};
    // The slow ones may be all of their class.
    if (medianOf(durations) > stats.median)
        finding.addEvidence("%1, where the median %2 takes %3.", length, stepNoun(stats.kind),
                            figure::Time{stats.median});
    else
        finding.addEvidence("%1.", length);
    if (const auto period = periodOf(places))
        finding.addEvidence("It recurs every %1 steps.", QString::number(*period));
    return true;
}

} // namespace nsx
