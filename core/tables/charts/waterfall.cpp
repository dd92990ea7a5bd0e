#include "core/tables/charts/waterfall.h"

namespace nsx {
namespace {

/// From the baseline's step over `divisor`: the `count` largest changes, and the rest that makes them sum to the whole.
Waterfall waterfallFrom(const Bridge& bridge, double divisor, size_t count) {
    Waterfall waterfall = {{bridge.step.baseline / divisor, bridge.step.candidate}};
    std::vector<Waterfall::Change>& changes = waterfall.changes;
    for (const Bridge::Section& section : bridge.sections) {
        changes.push_back({partTitle(section.part), section.time.candidate - section.time.baseline / divisor,
                           EventFilter::category(section.part)});
    }
    std::stable_sort(changes.begin(), changes.end(),
                     [](auto& a, auto& b) { return std::abs(a.time) > std::abs(b.time); });
    changes.resize(std::min(count, changes.size()));
    double rest = waterfall.step.delta();
    for (const Waterfall::Change& change : changes)
        rest -= change.time;
    changes.push_back({QT_TR_NOOP("rest"), rest});
    return waterfall;
}

} // namespace

Waterfall waterfallOf(const Comparison& comparison) {
    Waterfall waterfall = waterfallFrom(comparison.basis(), 1, 4);
    if (comparison.rankRatio)
        waterfall.ideal = comparison.ideal(waterfall.step.baseline);
    return waterfall;
}

std::optional<Waterfall> shortfallOf(const Comparison& comparison) {
    if (!comparison.rankRatio || comparison.timeAToken)
        return std::nullopt;
    Waterfall waterfall = waterfallFrom(comparison.basis(), *comparison.rankRatio / comparison.workRatio, 5);
    waterfall.startTitle = QT_TR_NOOP("Ideal");
    return waterfall;
}

} // namespace nsx
