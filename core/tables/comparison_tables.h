#pragma once

#include "core/compare/comparison.h"
#include "core/tables/table.h"

namespace nsx {

/// The parts, each opening into at most `items` kernels or ranges.
Table bridgeTable(const Comparison& comparison, const Bridge& bridge, size_t items);
/// The items of the basis, across all its parts: its kernels, or else its ranges.
Table bridgeItemTable(const Comparison& comparison, bool ofKernels);
Table stepTimesTable(const Comparison& comparison);
Table settingsTable(const Comparison& comparison);

/// The bars of a waterfall from the baseline's step to the candidate's.
struct Waterfall {
    struct Change {
        const char* title;
        double time;
        std::optional<Part> part; ///< Nothing for the rest.
    };
    Pair step;
    std::vector<Change> changes;
    std::optional<double> ideal;
};
Waterfall waterfallOf(const Comparison& comparison);

} // namespace nsx
