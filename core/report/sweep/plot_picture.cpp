#include "core/report/sweep/plot_picture.h"

#include "core/report/formats/svg.h"

namespace nsx {
namespace {

constexpr QRectF kArea(64, 24, 660, 250);

std::pair<double, double> pixelOf(QPointF at) {
    return {kArea.left() + at.x() * kArea.width(), kArea.bottom() - at.y() * kArea.height()};
}

QString labelOf(const Plot::Dot& dot) {
    return dot.label + (dot.mark.isEmpty() ? QString() : ": " + dot.mark.english());
}

void drawAxes(Svg& svg, const Plot& plot) {
    svg.rect(kArea.left(), kArea.top(), kArea.width(), kArea.height(), Svg::kPanel);
    for (const auto& [position, text] : plot.x.ticks) {
        const double x = pixelOf({position, 0}).first;
        svg.rect(x, kArea.top(), 1, kArea.height(), Svg::kGrid);
        svg.text(x, kArea.bottom() + 16, text, "middle");
    }
    for (const auto& [position, text] : plot.y.ticks) {
        const double y = pixelOf({0, position}).second;
        svg.rect(kArea.left(), y, kArea.width(), 1, Svg::kGrid);
        svg.text(kArea.left() - 8, y + 4, text, "end");
    }
    svg.text(kArea.left(), kArea.top() - 8, plot.y.title.english());
    svg.text(kArea.center().x(), kArea.bottom() + 33, plot.x.title.english(), "middle");
}

void drawLines(Svg& svg, const Plot& plot) {
    double legend = kArea.top() + 10;
    for (const Plot::Line& line : plot.lines) {
        std::vector<std::pair<double, double>> pixels(line.points.size());
        std::transform(line.points.begin(), line.points.end(), pixels.begin(), pixelOf);
        svg.line(pixels, Svg::colorOf(line.color), line.isDashed);
        if (line.title.isEmpty())
            continue;
        svg.line({{kArea.right() + 14, legend}, {kArea.right() + 37, legend}}, Svg::colorOf(line.color), line.isDashed);
        svg.text(kArea.right() + 43, legend + 4, elided(line.title.english(), 20));
        legend += Svg::kRow;
    }
}

} // namespace

Document::Picture plotPicture(const Plot& plot, const QString& caption) {
    if (plot.dots.empty())
        return {};
    Svg svg;
    drawAxes(svg, plot);
    drawLines(svg, plot);
    const std::vector<QRectF> labels = placeLabels(plot, kArea.size(), [](const Plot::Dot& dot) {
        return QSizeF(double(labelOf(dot).size()) * Svg::kLetterWidth * (dot.mark.isEmpty() ? 1 : 1.1), 14);
    });
    for (size_t i = 0; i < plot.dots.size(); ++i) {
        const Plot::Dot& dot = plot.dots[i];
        const auto [x, y] = pixelOf(dot.at);
        svg.dot(x, y, Svg::colorOf(dot.color), dot.facts.join("; "), !dot.mark.isEmpty());
        if (const QPointF centre = labels[i].center() + kArea.topLeft(); !labels[i].isEmpty())
            svg.text(centre.x(), centre.y() + 4, labelOf(dot), dot.mark.isEmpty() ? "middle" : "middle strong");
    }
    return svg.finish(int(kArea.bottom()) + 38, caption);
}

} // namespace nsx
