#include "core/tables/sweep/plot.h"

#include <QLineF>

#include <cmath>
#include <numeric>

namespace nsx {
namespace {

constexpr double kMargin = 0.1;
constexpr double kRadius = 6; ///< A dot's, in pixels.

std::vector<double> roundValuesUpTo(double most) {
    const double decade = std::pow(10, std::floor(std::log10(most / 5)));
    const double pitch = decade * (most / decade > 25 ? 10 : most / decade > 12 ? 5 : 2);
    std::vector<double> values;
    for (int i = 0; i * pitch <= most; ++i)
        values.push_back(i * pitch);
    return values;
}

std::vector<double> roundValuesBetween(double least, double most) {
    std::vector<double> values;
    for (auto power = int(std::floor(std::log10(least))); power <= int(std::log10(most)) + 1; ++power) {
        for (const double digit : most / least > 300 ? std::vector<double>{1} : std::vector<double>{1, 2, 5}) {
            if (const double value = digit * std::pow(10, power); value >= least && value <= most)
                values.push_back(value);
        }
    }
    return values;
}

/// Whatever passes through a rectangle meets one of its diagonals.
bool crosses(const QLineF& line, const QRectF& box) {
    return line.intersects({box.topLeft(), box.bottomRight()}) == QLineF::BoundedIntersection ||
           line.intersects({box.bottomLeft(), box.topRight()}) == QLineF::BoundedIntersection;
}

/// The best first.
std::vector<QRectF> placesAround(QPointF centre, QSizeF size, double gap) {
    const double above = -gap - size.height();
    std::vector<QRectF> places;
    for (const double x : {gap, -gap - size.width()})
        places.emplace_back(centre + QPointF(x, -size.height() / 2), size);
    for (const double x : {-size.width() / 2, 0.0, -size.width()}) {
        for (const double y : {above, gap})
            places.emplace_back(centre + QPointF(x, y), size);
    }
    return places;
}

} // namespace

Scale::Scale(const std::vector<double>& values) {
    constexpr double kWidestLinear = 8;
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    m_to = *most * (1 + 1.5 * kMargin);
    if (*most > kWidestLinear * *least)
        *this = logarithmic(*least, *most);
}

Scale Scale::logarithmic(double least, double most) {
    const double margin = std::pow(std::max(2.0, most / least), kMargin);
    Scale scale;
    scale.m_from = least / margin;
    scale.m_to = most * margin;
    scale.m_isLogarithmic = true;
    return scale;
}

double Scale::at(double value) const {
    return m_isLogarithmic ? std::log(value / m_from) / std::log(m_to / m_from) : value / m_to;
}

Plot::Axis Scale::axis(const Message& title, QString (*format)(double)) const {
    Plot::Axis axis = {title};
    for (const double value : m_isLogarithmic ? roundValuesBetween(m_from, m_to) : roundValuesUpTo(m_to))
        axis.ticks.emplace_back(at(value), format(value));
    return axis;
}

std::vector<QRectF> placeLabels(const Plot& plot, QSizeF area, const std::function<QSizeF(const Plot::Dot&)>& sizeOf) {
    const auto pixelOf = [&](QPointF at) { return QPointF(at.x() * area.width(), (1 - at.y()) * area.height()); };
    std::vector<QRectF> taken;
    taken.reserve(2 * plot.dots.size());
    for (const Plot::Dot& dot : plot.dots)
        taken.emplace_back(pixelOf(dot.at) - QPointF(kRadius, kRadius), QSizeF(2 * kRadius, 2 * kRadius));
    std::vector<QLineF> strokes;
    for (const Plot::Line& line : plot.lines) {
        for (size_t i = 1; i < line.points.size(); ++i)
            strokes.emplace_back(pixelOf(line.points[i - 1]), pixelOf(line.points[i]));
    }
    // 0 where it is clear, 1 over a line, and 2 over a dot or a label.
    const auto clutterAt = [&](const QRectF& place) {
        if (std::any_of(taken.begin(), taken.end(), [&](const QRectF& other) { return other.intersects(place); }))
            return 2;
        return int(std::any_of(strokes.begin(), strokes.end(), [&](const QLineF& one) { return crosses(one, place); }));
    };
    std::vector<size_t> order(plot.dots.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_partition(order.begin(), order.end(), [&](size_t i) { return !plot.dots[i].mark.isEmpty(); });

    std::vector<QRectF> labels(plot.dots.size());
    for (const size_t i : order) {
        const Plot::Dot& dot = plot.dots[i];
        const bool isMarked = !dot.mark.isEmpty();
        std::vector<QRectF> places = placesAround(pixelOf(dot.at), sizeOf(dot), isMarked ? kRadius + 5 : kRadius + 1);
        std::erase_if(places, [&](const QRectF& place) { return !QRectF({}, area).contains(place); });
        const auto best = std::min_element(places.begin(), places.end(),
                                           [&](auto& a, auto& b) { return clutterAt(a) < clutterAt(b); });
        if (!dot.label.isEmpty() && best != places.end() && (isMarked || clutterAt(*best) == 0))
            labels[i] = taken.emplace_back(*best);
    }
    return labels;
}

} // namespace nsx
