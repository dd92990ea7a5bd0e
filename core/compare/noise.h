#pragma once

#include "core/analysis/thresholds.h"

#include <cmath>

namespace nsx {

/// The times of some steps.
struct StepSample {
    double mean = 0;
    double deviation = 0;
    size_t count = 1;
};

/// Half the width of the 95% interval around the difference of the means, from the step-to-step spread.
inline double noiseMargin(const StepSample& a, const StepSample& b) {
    const auto variance = [](const StepSample& one) { return one.deviation * one.deviation / double(one.count); };
    const double freedom = std::max(1.0, double(std::min(a.count, b.count)) - 1);
    // Student's t, to within 4% from two degrees of freedom on.
    const double t = 1.96 + 2.37 / freedom + 4.4 / (freedom * freedom);
    return t * std::sqrt(variance(a) + variance(b));
}

/// Measured against the smaller, so that swapping the two cannot change whether there is a difference.
inline bool isNoChange(double a, double b, double margin) {
    return std::abs(a - b) <= std::max(thresholds::kNoChangePercent / 100.0 * std::min(a, b), margin);
}

} // namespace nsx
