#pragma once

#include "core/analysis/replay/sample.h"
#include "core/analysis/replay/timing.h"

namespace nsx {

/// A stratum's sampled steps under one timing.
struct StratumLength {
    std::vector<double> steps; ///< Parallel to its members.
    double total = 0;
    /// The own time of the busiest thread that launches them. A host that was far ahead falls behind only after more
    /// steps than are replayed, and from then on this is their length.
    double hostTime = 0;
    Part hostPart = Part::Launch; ///< The largest in that time.
};

/// By stratum. A step is the mean over its ranks or, where they run free of each other, the longest.
std::vector<StratumLength> measureStrata(const Sample& sample, const std::vector<Schedule>& schedules,
                                         bool takesLongestRank);

} // namespace nsx
