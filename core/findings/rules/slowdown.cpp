#include "core/analysis/steps/step_speed.h"
#include "core/findings/rules/rules.h"

namespace nsx {
namespace {

/// Whether all kinds of kernel share in it, as they do when the GPU itself is slower. Clocks slow the kernels that wait
/// for memory less. But where only names show that the work is the same, uneven slowing is a larger batch.
bool slowsEveryCategory(const Budget& before, const Budget& after, bool isWorkKnown) {
    const double excess = ratio(double(after.sum(isSteadyCompute)), double(before.sum(isSteadyCompute))) - 1;
    Nanos slowed = 0;
    size_t categories = 0;
    for (const Part part : before.largest(isSteadyCompute)) {
        const double own = ratio(double(after[part]), double(before[part])) - 1;
        if (isWorkKnown ? own > excess / 4 : std::abs(own - excess) < excess / 4) {
            slowed += before[part];
            ++categories;
        }
    }
    const bool hasAttentionSlowed = double(after[Part::Attention]) > (1 + excess / 4) * double(before[Part::Attention]);
    return categories + (hasAttentionSlowed ? 1 : 0) >= 2 &&
           double(slowed) >= thresholds::kSlowedShare * double(before.sum(isSteadyCompute));
}

/// The value that holds at `time`; nothing before the first sample.
std::optional<double> sampleAt(const Counter* counter, Nanos time) {
    const size_t count =
        counter ? size_t(std::upper_bound(counter->time.begin(), counter->time.end(), time) - counter->time.begin())
                : 0;
    return count == 0 ? std::nullopt : std::optional(counter->value[count - 1]);
}

/// Of the rank whose clock fell most.
void describeSensors(const Inquiry& inquiry, Nanos before, Nanos after, Finding& finding) {
    const Trace& trace = inquiry.run().trace;
    const auto change = [&](RankId rank, Counter::Role role) -> std::optional<std::pair<double, double>> {
        const Counter* counter = trace.counterOf(trace.devices[rank], role);
        const auto from = sampleAt(counter, before);
        const auto to = sampleAt(counter, after);
        return from && to ? std::optional(std::pair(*from, *to)) : std::nullopt;
    };
    const auto fall = [&](RankId rank) {
        const auto clock = change(rank, Counter::SampledClock);
        return clock ? clock->first - clock->second : 0;
    };
    const RankId rank = *std::max_element(inquiry.ranks().begin(), inquiry.ranks().end(),
                                          [&](RankId a, RankId b) { return fall(a) < fall(b); });
    Statements readings;
    for (const auto& [role, what, unit] :
         {std::tuple(Counter::SampledClock, "SM clock", "MHz"), std::tuple(Counter::SampledPower, "power", "W")}) {
        if (const auto values = change(rank, role))
            readings.emplace_back("its %1 went from %2 to %3 %4", what, figure::Count{std::llround(values->first)},
                                  figure::Count{std::llround(values->second)}, unit);
    }
    if (readings.empty())
        finding.addEvidence("No `nvidia_smi.csv` has clocks or power for that time, so the cause is not known.");
    else
        finding.addEvidence("By nvidia-smi, on GPU %1 %2.", QString::number(trace.devices[rank].gpu.id),
                            Statement::list(readings));
}

} // namespace

void findSlowdown(Inquiry& inquiry, Findings& findings) {
    if (inquiry.stepsARank() == 0)
        return;
    const SlowedSteps slowed = findSlowedSteps(inquiry.analysis());
    Loss loss = inquiry.emptyLoss();
    Budget before;
    Budget after;
    std::vector<double> factors;
    for (const auto& [place, earlier, factor] : slowed.list) {
        // Without a straggler, whose slower kernels are that finding's.
        for (const Part part : kParts) {
            before[part] += Nanos(inquiry.inStep(earlier, part));
            after[part] += Nanos(inquiry.inStep(place, part));
            const double excess = std::min(inquiry.inStep(place, part) - inquiry.inStep(earlier, part),
                                           isSteadyCompute(part) ? inquiry.inStep(place, part)
                                                                 : inquiry.inStep(place, part) * (1 - 1 / factor));
            loss.byStep[place] += isCompute(part) ? excess : 0;
        }
        loss.total += loss.byStep[place];
        factors.push_back(factor);
    }
    if (slowed.list.size() < thresholds::kLastingSteps || !inquiry.matters(loss.total) ||
        !slowsEveryCategory(before, after, slowed.isWorkKnown) ||
        (!slowed.isWorkKnown && medianOf(factors) > thresholds::kLargerSizeFactor))
        return;

    const SlowedSteps::Slowed& middle = slowed.list[slowed.list.size() / 2];
    Finding finding = inquiry.open("slowdown", loss);
    finding.title = slowed.isWorkKnown ? "The GPU itself gets slower" : "The kernels get slower";
    finding.headline = {"From step %1 on, the same kernels take %2 longer%4: that is %3.",
                        QString::number(inquiry.analysis().steps[slowed.list.front().place] + 1),
                        figure::Share{100 * (medianOf(factors) - 1)}, finding.cost.phrase(),
                        slowed.isWorkKnown ? " on the same work" : ", on a slower GPU or a larger batch"};
    const ClassStats& steps = inquiry.analysis().classes.front();
    inquiry.predictFix(finding, {Edit::scale("gpu", 1 - ratio(inquiry.costIn(loss, steps.kind).lost,
                                                              steps.aStep(steps.budget.compute())))});
    finding.outlook = {"The earlier speed would take %1.", finding.improvement()};
    finding.addEvidence("%1 of %2 are slower, in every kind of kernel, so a longer context is not the reason.",
                        figure::Count{int64_t(slowed.list.size())},
                        figure::Count{slowed.compared, stepNoun(inquiry.analysis().classes.front().kind)});
    if (!slowed.isWorkKnown)
        finding.addEvidence("The trace has neither tokens nor grids, so a larger batch cannot be ruled out.");
    describeSensors(inquiry, inquiry.stepAt(middle.earlier).span.end, inquiry.stepAt(middle.place).span.end, finding);
    finding.advice
        << "`nvidia-smi -q -d PERFORMANCE,PIDS` says whether power or heat holds the clocks down, or another "
           "process shares the GPU.";
    findings.push_back(std::move(finding));
}

} // namespace nsx
