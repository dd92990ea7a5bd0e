#include "core/report/model_pictures.h"

#include "core/analysis/names/short_names.h"
#include "core/base/format.h"
#include "core/report/colors.h"
#include "core/report/formats/svg.h"

#include <cmath>

namespace nsx {

Document::Picture layerPicture(const LayerStrips& layers) {
    constexpr int kPitch = 2 * Svg::kRow;
    constexpr int kBar = Svg::kRow - 4;
    const auto colorOf = [](const MeanLayer::Kernel& kernel) {
        return Svg::colorOf(Hue(kernel.category, kernel.role));
    };
    const auto x = [](double share) { return Svg::kLeft + share * Svg::kPlotWidth; };
    Svg svg;
    for (const LayerStrips::Join& join : layers.joins) {
        svg.shade({{x(join.above.from), kBar * 2},
                   {x(join.above.to), kBar * 2},
                   {x(join.below.to), kBar + kPitch},
                   {x(join.below.from), kBar + kPitch}},
                  colorOf(join.like));
    }
    int y = kBar;
    for (const LayerStrips::Strip& strip : layers.strips) {
        const int labels = y == kBar ? y - 5 : y + kBar + 13;
        svg.text(0, y + 13, strip.title.english());
        svg.text(0, labels, formatDuration(strip.length));
        for (const LayerStrips::Kernel& kernel : strip.kernels) {
            svg.rect(x(kernel.extent.from), y, std::max(0.5, x(kernel.extent.to) - x(kernel.extent.from) - 0.5), kBar,
                     colorOf(kernel.mean), shortKernelName(kernel.name) + ", " + formatDuration(kernel.mean.time));
        }
        for (const LayerStrips::Band& band : strip.bands) {
            if (x(band.extent.to) - x(band.extent.from) > Svg::kLetterWidth * double(band.label.size()))
                svg.text(x(band.extent.from), labels, band.label);
        }
        y += kPitch;
    }
    return layers.strips.empty() ? Document::Picture() : svg.finish(y, "The mean layer, kernel by kernel");
}

Document::Picture rooflinePicture(const Roofline& roofline) {
    constexpr int kHeight = 170;
    constexpr int kWidth = 480;
    if (roofline.points.empty())
        return {};
    const auto share = [](double value, std::pair<double, double> bounds) {
        return std::log(value / bounds.first) / std::log(bounds.second / bounds.first);
    };
    const auto at = [&](double intensity, double rate) {
        return std::pair(Svg::kLeft + kWidth * share(intensity, roofline.intensities),
                         kHeight * (1 - share(rate, roofline.rates)));
    };
    Svg svg;
    svg.rect(Svg::kLeft, 0, kWidth, kHeight, Svg::kPanel);
    const double start =
        std::max(roofline.intensities.first, roofline.ridge() * roofline.rates.first / roofline.peakTflops);
    svg.line({at(start, roofline.roofAt(start)), at(roofline.ridge(), roofline.peakTflops),
              at(roofline.intensities.second, roofline.peakTflops)},
             "#5c7c8e");
    int y = 0;
    for (const Roofline::Point& point : roofline.points) {
        const auto [left, top] = at(point.intensity, point.tflops);
        const QString label = fill("%1, %2 of the peak", roleKey(point.role), formatPercent(point.percentOfPeak));
        svg.rect(left - 4, top - 4, 8, 8, Svg::colorOf(point.role), label);
        svg.rect(Svg::kLeft + kWidth + 20, y + 4, 10, 10, Svg::colorOf(point.role));
        svg.text(Svg::kLeft + kWidth + 36, y + 13, label);
        y += Svg::kRow;
    }
    svg.text(0, at(1, roofline.peakTflops).second + 4, formatNumber(roofline.peakTflops) + " TFLOP/s");
    svg.text(0, kHeight, QString::number(roofline.rates.first));
    svg.text(Svg::kLeft, kHeight + 15, QString::number(roofline.intensities.first));
    svg.text(Svg::kLeft + kWidth - 130, kHeight + 15, QString::number(roofline.intensities.second) + " FLOPs a byte");
    return svg.finish(kHeight + Svg::kRow, "Each role under the GPU's roofline, on logarithmic scales");
}

} // namespace nsx
