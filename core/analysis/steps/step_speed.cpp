#include "core/analysis/steps/step_speed.h"

#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

/// The same for steps with the same tokens, kernels and grids, launched in the same way and in any order.
uint64_t workOf(const Run& run, const Step& step, bool& hasGrids) {
    const Operations& ops = run.trace.devices[step.shares.front().rank].ops;
    auto digest = uint64_t(step.tokens.value_or(0));
    ops.forEachIn({step.shares.front().span}, [&](EventId op) {
        if (!isSteadyCompute(run.traits.category(ops.name[op])))
            return;
        hasGrids |= ops.grid[op] != 0;
        // Where labels count the tokens, grids would only part steps by their context's length.
        digest += qHash(pairKey(ops.name[op], step.tokens ? 0 : ops.grid[op]), size_t(ops.kind[op]));
    });
    return digest;
}

/// `places` are steps of one work, in order.
void addSlowed(const Analysis& analysis, const std::vector<size_t>& places, std::vector<SlowedSteps::Slowed>& slowed) {
    const auto timeAt = [&](size_t place) {
        const Step& step = analysis.step(analysis.steps[place]);
        return step.mean(step.budget.sum(isSteadyCompute));
    };
    std::optional<size_t> fastest;
    for (size_t i = 0; i < places.size() && places.size() > thresholds::kLastingSteps; ++i) {
        // The median of its neighbours, so that no single step counts.
        const size_t first =
            std::min(i - std::min(i, thresholds::kLastingSteps / 2), places.size() - thresholds::kLastingSteps);
        std::array<size_t, thresholds::kLastingSteps> nearby{};
        std::copy_n(places.begin() + ptrdiff_t(first), nearby.size(), nearby.begin());
        std::sort(nearby.begin(), nearby.end(), [&](size_t a, size_t b) { return timeAt(a) < timeAt(b); });
        const size_t typical = nearby[nearby.size() / 2];
        if (!fastest || timeAt(typical) < timeAt(*fastest))
            fastest = typical;
        const double time = std::min(timeAt(typical), timeAt(places[i]));
        if (timeAt(*fastest) > 0 && time > thresholds::kSlowdownFactor * timeAt(*fastest))
            slowed.push_back({places[i], *fastest, timeAt(places[i]) / timeAt(*fastest)});
    }
}

} // namespace

SlowedSteps findSlowedSteps(const Analysis& analysis) {
    SlowedSteps slowed;
    Groups<std::vector<size_t>> byWork;
    for (size_t place = 0; place < analysis.steps.size(); ++place) {
        // Without labels, a step that is several times slower is taken for one of another class.
        const Step& step = analysis.step(analysis.steps[place]);
        if (std::min(step.kind, StepClass::Common) == std::min(analysis.classes.front().kind, StepClass::Common)) {
            ++slowed.compared;
            slowed.isWorkKnown |= step.tokens.has_value();
            byWork[workOf(*analysis.run, step, slowed.isWorkKnown)].push_back(place);
        }
    }
    for (const auto& entry : byWork)
        addSlowed(analysis, entry.value, slowed.list);
    std::sort(slowed.list.begin(), slowed.list.end(), [](const auto& a, const auto& b) { return a.place < b.place; });
    return slowed;
}

} // namespace nsx
