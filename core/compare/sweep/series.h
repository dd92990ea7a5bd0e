#pragma once

#include "core/compare/sweep/sweep.h"

// Which runs are one workload on other numbers of GPUs, and what the further GPUs win.

namespace nsx {

/// Fills in the sweep's series, and each row's efficiency.
void findSeries(Sweep& sweep);

/// How many times `from`'s work a step of `to` holds. Beside the tokens, copies of the model can add to it.
double workRatio(const Sweep::Row& from, const Sweep::Row& to);
/// How many times as much work `to` does in a second.
inline double gainOf(const Sweep::Row& from, const Sweep::Row& to) {
    return workRatio(from, to) * from.step() / to.step();
}
inline double efficiencyOf(const Sweep::Row& from, const Sweep::Row& to) {
    return percentOf(gainOf(from, to) * from.gpus(), to.gpus());
}
inline bool areNear(double a, double b) {
    return std::max(a, b) <= thresholds::kNearFactor * std::min(a, b);
}
/// Whether the noise hides any difference, which with few steps may be a large one.
inline bool areEquallyFast(const Sweep::Row& a, const Sweep::Row& b) {
    return isNoChange(a.step(), b.step(), noiseMargin(a.steps.times, b.steps.times));
}

inline bool areEquallyCheap(const Sweep::Row& a, const Sweep::Row& b) {
    const double noise = noiseMargin(a.steps.times, b.steps.times) / std::max(a.step(), b.step());
    return a.yield && b.yield && isNoChange(*a.yield, *b.yield, noise * std::max(*a.yield, *b.yield));
}

/// Whether no other run is measurably cheaper.
inline bool isAlsoCheapest(const Sweep& sweep, const Sweep::Row& row) {
    return sweep.cheapest && areEquallyCheap(row, sweep.rows[*sweep.cheapest]);
}

/// One of the few groups into which a sweep splits a step.
struct StepShare {
    const char* key;
    const char* noun;
    bool (*isIncluded)(Part);
};
extern const std::array<StepShare, 5> kStepShares;

struct ShareChange {
    const StepShare* share;
    double time;
};
/// What each group of `to`'s step takes beyond `factor` times `from`'s, the largest first.
std::vector<ShareChange> excessOver(const Sweep::Row& from, double factor, const Sweep::Row& to);
/// The largest of `changes`, and the next too unless the first is most of all that grew.
std::vector<ShareChange> mainCauses(std::vector<ShareChange> changes);

} // namespace nsx
