#include "core/tables/charts/roofline.h"

#include "core/analysis/model/gpu_peaks.h"

#include <cmath>

namespace nsx {

double Roofline::roofAt(double intensity) const {
    return std::min(peakTflops, intensity * peakGbps / kFlopsANanosecond);
}

double Roofline::ridge() const {
    return peakTflops * kFlopsANanosecond / peakGbps;
}

Roofline rooflineOf(const Analysis& analysis) {
    if (!analysis.model || !analysis.model->limits.peakGbps)
        return {};
    Roofline roofline = {.peakGbps = analysis.model->limits.peakGbps.value_or(0)};
    for (const RoleStats& stats : analysis.model->roles) {
        const RoleLimit& limit = stats.limit;
        if (!isProduct(stats.role) || !(limit.bytes > 0.0) || !(limit.flops > 0.0) || !limit.peakTflops)
            continue;
        roofline.points.push_back({stats.role, limit.flops.value_or(0) / limit.bytes.value_or(1),
                                   stats.tflops().value_or(0), stats.percentOfPeak().value_or(0)});
        roofline.peakTflops = std::max(roofline.peakTflops, limit.peakTflops.value_or(0));
    }
    if (roofline.points.empty())
        return {};
    const auto bounds = [&](double Roofline::Point::*figure, double always) {
        double least = always;
        double most = always;
        for (const Roofline::Point& point : roofline.points) {
            least = std::min(least, point.*figure);
            most = std::max(most, point.*figure);
        }
        // A margin keeps the points and their labels off the edges.
        constexpr double kMargin = 1.5;
        return std::pair(std::pow(10, std::floor(std::log10(least / kMargin))),
                         std::pow(10, std::ceil(std::log10(most * kMargin))));
    };
    roofline.intensities = bounds(&Roofline::Point::intensity, roofline.ridge());
    roofline.intensities.first =
        std::min(roofline.intensities.first, std::pow(10, std::floor(std::log10(roofline.ridge())) - 1));
    roofline.rates = {bounds(&Roofline::Point::tflops, roofline.peakTflops).first, 2 * roofline.peakTflops};
    return roofline;
}

} // namespace nsx
