// TimelineView's pointer input. Its keys are the window's actions.

#include "widgets/timeline/frame_painter.h"
#include "widgets/timeline/timeline_view.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

namespace nsx {
namespace {

constexpr int kEdgeReach = 4;
constexpr double kZoomPerNotch = 1.3;
constexpr double kNotch = 120;

} // namespace

bool TimelineView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), tooltipAt(help->pos()), viewport());
        return true;
    }
    if (event->type() == QEvent::NativeGesture) {
        const auto* gesture = static_cast<QNativeGestureEvent*>(event);
        if (gesture->gestureType() == Qt::ZoomNativeGesture) {
            m_time.zoom(std::max(0.1, 1 + gesture->value()), m_scene.timeAt(gesture->position().x()));
            return true;
        }
    }
    // The context menu's commands are about the place where it was opened.
    if (event->type() == QEvent::Leave && !QApplication::activePopupWidget())
        hover(std::nullopt);
    return QAbstractScrollArea::viewportEvent(event);
}

std::optional<Nanos> TimelineView::oppositeEdge(int x) const {
    if (m_scene.span && std::abs(x - m_scene.xOf(m_scene.span->end)) <= kEdgeReach)
        return m_scene.span->start;
    if (m_scene.span && std::abs(x - m_scene.xOf(m_scene.span->start)) <= kEdgeReach)
        return m_scene.span->end;
    return std::nullopt;
}

void TimelineView::hover(std::optional<QPoint> point) {
    m_pointer = point;
    const auto hit = point ? m_scene.hitAt(*point) : std::nullopt;
    const auto hovered = hit ? std::optional(hit->ref) : std::nullopt;
    if (std::exchange(m_scene.hovered, hovered) != hovered)
        viewport()->update();
    viewport()->setCursor(point && m_scene.laneEndingAt(*point) ? Qt::SplitVCursor
                          : point && oppositeEdge(point->x())   ? Qt::SizeHorCursor
                                                                : Qt::ArrowCursor);
    // Once shown, the tooltip follows the pointer without another wait.
    if (point && QToolTip::isVisible())
        QToolTip::showText(viewport()->mapToGlobal(*point), tooltipAt(*point), viewport());
}

void TimelineView::clickLabel(QPoint point) {
    const LaneLayout::Item* item = m_scene.itemAt(point);
    if (!item)
        return;
    LaneState lanes = m_scene.lanes;
    const LaneGroup& group = m_scene.timeline->groups[item->group];
    const bool isOnSwitch = group.rank && !lanes.foldedGroups.contains(group.key) &&
                            FramePainter::hostSwitch(m_scene.rectOf(*item)).contains(point);
    if (item->lane)
        toggle(lanes.unfoldedLanes, m_scene.timeline->lanes[*item->lane].key);
    else
        toggle(isOnSwitch ? lanes.groupsWithHost : lanes.foldedGroups, group.key);
    emit lanesEdited(lanes);
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    m_pointer = m_pressedAt = event->pos();
    m_anchor = m_scene.timeAt(event->position().x());
    const bool isLeft = event->button() == Qt::LeftButton;
    if (!m_scene.timeline)
        return;
    if (event->button() == Qt::MiddleButton || (isLeft && event->modifiers() & Qt::ShiftModifier)) {
        m_drag = Drag::Pan;
        m_scrolling = {};
        viewport()->setCursor(Qt::ClosedHandCursor);
    } else if (const LaneLayout::Item* lane = m_scene.laneEndingAt(m_pressedAt); isLeft && lane) {
        m_drag = Drag::LaneEdge;
        m_draggedLane = *lane;
    } else if (isLeft && m_pressedAt.x() < Scene::kLabelWidth) {
        clickLabel(m_pressedAt);
    } else if (const auto edge = oppositeEdge(m_pressedAt.x()); isLeft && edge) {
        m_drag = Drag::Span;
        m_anchor = *edge;
    } else if (isLeft) {
        m_drag = Drag::Undecided;
    }
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
    const QPoint point = event->pos();
    if (m_drag == Drag::Undecided && std::abs(point.x() - m_pressedAt.x()) >= QApplication::startDragDistance() / 2)
        m_drag = Drag::Span;
    if (m_drag == Drag::Span) {
        const Nanos time = m_scene.timeAt(
            std::clamp(point.x(), Scene::kLabelWidth, std::max(Scene::kLabelWidth, m_scene.size.width())));
        if (time != m_anchor)
            emit spanPicked({std::min(time, m_anchor), std::max(time, m_anchor)});
    } else if (m_drag == Drag::LaneEdge) {
        resizeLane(m_draggedLane, point.y() - m_pressedAt.y());
    } else if (m_drag == Drag::Pan) {
        m_time.pan(std::llround((m_pressedAt.x() - point.x()) * m_scene.grid().nanosPerPixel()));
        verticalScrollBar()->setValue(m_scene.scroll + m_pressedAt.y() - point.y());
        m_pressedAt = point;
    } else {
        hover(point);
    }
}

void TimelineView::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(m_drag, Drag::None) == Drag::Undecided) {
        const auto hit = m_scene.hitAt(m_pressedAt);
        emit eventPicked(hit ? std::optional(hit->ref) : std::nullopt);
    }
    hover(event->pos());
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const auto hit = m_scene.hitAt(event->pos()); hit && event->button() == Qt::LeftButton) {
        emit eventPicked(hit->ref);
        m_time.fit(m_scene.timeline->span(hit->ref));
    } else if (const LaneLayout::Item* item = m_scene.laneEndingAt(event->pos())) {
        LaneState lanes = m_scene.lanes;
        lanes.heights.remove(m_scene.timeline->lanes[item->lane.value_or(0)].key);
        emit lanesEdited(lanes);
    } else {
        mousePressEvent(event);
    }
}

void TimelineView::contextMenuEvent(QContextMenuEvent* event) {
    if (event->reason() == QContextMenuEvent::Mouse)
        hover(event->pos());
    emit menuRequested(event->globalPos());
}

void TimelineView::wheelEvent(QWheelEvent* event) {
    const QPoint turn = event->angleDelta();
    const bool isSideways = std::abs(turn.x()) > std::abs(turn.y());
    const double notches = (isSideways ? turn.x() : turn.y()) / kNotch;
    if (event->modifiers() & Qt::ControlModifier)
        m_time.zoom(std::pow(kZoomPerNotch, notches),
                    m_scene.timeAt(std::max<double>(Scene::kLabelWidth, event->position().x())));
    else if (isSideways || event->modifiers() & Qt::ShiftModifier)
        m_time.pan(std::llround(-notches * double(m_scene.view.length()) / 10));
    else
        return QAbstractScrollArea::wheelEvent(event);
    event->accept();
}

} // namespace nsx
