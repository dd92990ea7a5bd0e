#include "core/report/replay_pictures.h"

#include "core/base/format.h"
#include "core/report/formats/svg.h"

namespace nsx {

Document::Picture scenarioPicture(const Prediction& prediction) {
    const double longest = std::max(prediction.recorded.length, prediction.predicted.length);
    if (longest <= 0)
        return {};
    Svg svg;
    int y = 0;
    for (const StepPicture* step : {&prediction.recorded, &prediction.predicted}) {
        svg.text(0, y + 14,
                 (step == &prediction.recorded ? "As it ran: " : "Predicted: ") + formatDuration(step->length));
        y += Svg::kRow;
        for (const auto& [title, row] : step->rows()) {
            if (row->empty())
                continue;
            svg.text(12, y + 14, title);
            // A step may have thousands of kernels. Those within one pixel are drawn as the first of them.
            double drawn = -1;
            for (const StepPicture::Bar& bar : *row) {
                const double from = bar.start / longest * Svg::kPlotWidth;
                const double to = bar.end / longest * Svg::kPlotWidth;
                if (std::abs(from - drawn) >= 1 || to - from >= 1) {
                    svg.bar(from, to, y, Svg::colorOf(bar.part), bar.range, "");
                    drawn = from;
                }
            }
            y += Svg::kRow;
        }
    }
    return svg.finish(y, "One step, as it ran and as predicted");
}

Document::Picture scalingPicture(const Scaling& scaling) {
    constexpr double kRoomForWords = 340;
    double longest = 1;
    for (const Scaling::Point& point : scaling.points)
        longest = std::max(longest, point.step);
    Svg svg;
    int y = 0;
    for (const Scaling::Point& point : scaling.points) {
        const double width = point.step / longest * (Svg::kPlotWidth - kRoomForWords);
        svg.text(0, y + 14, counted(point.ranks, "rank"));
        svg.bar(0, width, y, Svg::colorOf(point.isMeasured ? Part::Gemm : Part::Activation), {});
        svg.text(Svg::kLeft + width + 6, y + 14,
                 formatDuration(point.step) + (point.isMeasured ? " measured" : " projected") +
                     (point.tokensASecondAGpu
                          ? fill(", %1 tokens a second a GPU", formatNumber(*point.tokensASecondAGpu))
                          : QString()));
        y += Svg::kRow;
    }
    return svg.finish(y, "The step under tensor parallelism");
}

} // namespace nsx
