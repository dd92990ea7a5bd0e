#include "widgets/timeline/scene.h"

namespace nsx {

double Scene::xOf(Nanos time) const {
    // Far beyond the edges QPainter's coordinates overflow.
    return std::clamp(kLabelWidth + grid().x(time), -10'000.0, 20'000.0);
}

QRect Scene::rectOf(const LaneLayout::Item& item) const {
    return {0, kRulerHeight + item.top - (item.isPinned ? 0 : scroll), size.width(), item.height};
}

QRect Scene::clipOf(const LaneLayout::Item& item) const {
    const int top = kRulerHeight + (item.isPinned ? 0 : layout.pinnedHeight());
    return rectOf(item) & QRect(0, top, size.width(), std::max(0, size.height() - top));
}

QRect Scene::rectOf(const LaneLayout::Item& item, const Track& track) const {
    return {kLabelWidth, rectOf(item).top() + item.rowTop(track.level) + 1, plot().width(),
            item.rowHeight(track.level) - 2};
}

std::optional<QRectF> Scene::rectOf(EventRef ref) const {
    const LaneLayout::Item* item = layout.itemWith(ref.track);
    if (!item)
        return std::nullopt;
    const QRect row = rectOf(*item, timeline->tracks[ref.track]);
    const Span event = timeline->span(ref);
    const double left = xOf(event.start);
    return QRectF(left, row.top(), std::max(1.0, xOf(event.end) - left), row.height());
}

const LaneLayout::Item* Scene::itemAt(QPoint point) const {
    const int y = point.y() - kRulerHeight;
    return layout.itemAt(y < layout.pinnedHeight() ? y : y + scroll);
}

const LaneLayout::Item* Scene::laneEndingAt(QPoint point) const {
    constexpr int kReach = 3;
    const LaneLayout::Item* item = point.x() < kLabelWidth ? itemAt(point - QPoint(0, kReach)) : nullptr;
    return item && item->lane && rectOf(*item).bottom() - point.y() < kReach ? item : nullptr;
}

std::optional<Scene::Hit> Scene::hitAt(QPoint point) const {
    const LaneLayout::Item* item = itemAt(point);
    if (!item || point.x() < kLabelWidth)
        return std::nullopt;
    // Of the tracks that share a row, a hit in the very column beats one nearby, and then the one drawn on top.
    std::optional<Hit> best;
    const Span column = grid().column(point.x() - kLabelWidth);
    for (const Index index : item->tracks) {
        const Track& track = timeline->tracks[index];
        if (!rectOf(*item, track).adjusted(0, -1, 0, 1).contains(point))
            continue;
        const auto hit = hitRow(track.row, grid(), point.x() - kLabelWidth);
        if (hit && (!best || track.events->span(hit->event).overlaps(column)))
            best = Hit{{index, hit->event}, *hit};
    }
    return best;
}

} // namespace nsx
