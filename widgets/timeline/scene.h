#pragma once

#include "core/timeline/details.h"
#include "core/timeline/highlight.h"
#include "core/timeline/sampling.h"
#include "widgets/timeline/lane_layout.h"

#include <QRect>

namespace nsx {

/// A time that the user has marked.
struct Mark {
    Nanos time = 0;
    QString note;

    bool operator==(const Mark&) const = default;
};

/// All that a timeline view shows, and where: the painters and the input both work from it.
struct Scene {
    static constexpr int kLabelWidth = 190;
    static constexpr int kRulerHeight = 22;

    TimelinePtr timeline;
    QString title; ///< Tells a comparison's two timelines apart.
    LaneState lanes;
    LaneLayout layout;
    HighlightPtr highlight;
    bool dimsTheRest = false;
    Span view;
    QSize size;
    int scroll = 0;

    // Drawn over the cached lanes
    std::optional<EventRef> hovered;
    std::optional<EventRef> selected;
    EventLinks links;
    std::optional<Span> span;
    std::optional<Span> analysed; ///< Where the user chose a span as the analysis window.
    std::vector<Mark> marks;
    /// Answers a request to be shown something, even where the view did not have to move.
    struct Flash {
        Span span;
        QString text;
        double strength = 0; ///< It fades from 1.
    } flash;

    /// Right of the labels and under the ruler.
    QRect plot() const { return {kLabelWidth, kRulerHeight, size.width() - kLabelWidth, size.height() - kRulerHeight}; }
    PixelGrid grid() const { return {view, plot().width()}; }
    double xOf(Nanos time) const;
    Nanos timeAt(double x) const { return grid().timeAt(x - kLabelWidth); }

    /// The whole width of the view.
    QRect rectOf(const LaneLayout::Item& item) const;
    /// The part of the view in which `item` may be drawn.
    QRect clipOf(const LaneLayout::Item& item) const;
    /// The bar of a track's row, across the plot.
    QRect rectOf(const LaneLayout::Item& item, const Track& track) const;
    /// Nothing where its lane is not laid out.
    std::optional<QRectF> rectOf(EventRef ref) const;
    const LaneLayout::Item* itemAt(QPoint point) const;

    /// The lane whose lower edge is at `point`, among the labels.
    const LaneLayout::Item* laneEndingAt(QPoint point) const;
    struct Hit {
        EventRef ref;
        RowHit column;
    };
    std::optional<Hit> hitAt(QPoint point) const;
};

} // namespace nsx
