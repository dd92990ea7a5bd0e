#pragma once

#include "core/analysis/analysis.h"

namespace nsx {

/// Each role's arithmetic rate against its FLOPs a byte, under the GPU's two peaks.
struct Roofline {
    struct Point {
        Role role = Role::Other;
        double intensity = 0;
        double tflops = 0;
        double percentOfPeak = 0;
    };
    std::vector<Point> points; ///< The longest role first. Empty where a figure or a peak is unknown.
    double peakGbps = 0;
    double peakTflops = 0; ///< The highest among the roles' types.
    /// Bounds that hold all points and the ridge.
    std::pair<double, double> intensities;
    std::pair<double, double> rates;

    /// The most that the GPU can do at that intensity.
    double roofAt(double intensity) const;
    /// The intensity from which arithmetic is the limit.
    double ridge() const;
};

Roofline rooflineOf(const Analysis& analysis);

} // namespace nsx
