#pragma once

#include "core/compare/comparison.h"

namespace nsx {

/// The bars of a waterfall that ends at the candidate's step.
struct Waterfall {
    struct Change {
        const char* title;
        double time;
        EventFilter events; ///< Nothing for the rest.
    };
    Pair step; ///< Where it starts, and where it ends.
    std::vector<Change> changes;
    std::optional<double> ideal; ///< A line to draw across it.
    const char* startTitle = "A";
};

/// From the baseline's step.
Waterfall waterfallOf(const Comparison& comparison);
/// From the ideal step, by what falls furthest short of it. Nothing for equal rank counts.
std::optional<Waterfall> shortfallOf(const Comparison& comparison);

} // namespace nsx
