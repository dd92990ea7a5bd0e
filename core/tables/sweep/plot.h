#pragma once

#include "core/analysis/budget/part.h"
#include "core/base/message.h"

#include <QRectF>

#include <functional>

namespace nsx {

/// Dots and lines over two axes, ready to be drawn on a page or in the window. Positions run from 0 to 1, and y
/// upwards.
struct Plot {
    struct Axis {
        Message title;
        std::vector<std::pair<double, QString>> ticks;
    };
    struct Dot {
        QPointF at;
        Part color = Part::Gemm;
        size_t row = 0; ///< Of the sweep.
        QString label;
        QStringList facts; ///< For a tooltip.
        Message mark;      ///< Why it stands out, if it does.
    };
    struct Line {
        std::vector<QPointF> points;
        Part color = Part::Other;
        bool isDashed = false;
        Message title; ///< For the legend, which leaves out a line without one.
    };

    Message title;
    Axis x;
    Axis y;
    std::vector<Line> lines;
    std::vector<Dot> dots;
};

/// From values to an axis's positions.
class Scale {
public:
    /// Linear from 0, or logarithmic where that would crowd the small values. All must be above 0, and there must be
    /// one.
    explicit Scale(const std::vector<double>& values);
    static Scale logarithmic(double least, double most);

    double at(double value) const;
    /// At round values.
    Plot::Axis axis(const Message& title, QString (*format)(double)) const;

private:
    Scale() = default;

    double m_from = 0;
    double m_to = 1;
    bool m_isLogarithmic = false;
};

/// Where each dot's label goes, in the pixels of an `area` whose y runs downwards. It is null where it would cover
/// something; marked dots choose first, and get one even so.
std::vector<QRectF> placeLabels(const Plot& plot, QSizeF area, const std::function<QSizeF(const Plot::Dot&)>& sizeOf);

} // namespace nsx
