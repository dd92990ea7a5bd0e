#pragma once

#include "widgets/timeline/scene.h"
#include "widgets/timeline/viewport.h"

#include <QAbstractScrollArea>
#include <QImage>
#include <QVariantAnimation>

namespace nsx {

/// The zoomable lanes of one run. It reports what the user picks, and shows what it is then told to.
class TimelineView : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit TimelineView(Viewport& time, QWidget* parent = nullptr);

    const Scene& scene() const { return m_scene; }

    void setTimeline(TimelinePtr timeline, const LaneState& lanes);
    void setLanes(const LaneState& lanes);
    void setHighlight(HighlightPtr highlight, bool dimsTheRest);
    void setSelection(std::optional<EventRef> event, EventLinks links, std::optional<Span> span);
    void setMarks(std::vector<Mark> marks);
    void setAnalysed(std::optional<Span> span);
    void setTitle(const QString& title);
    void flash(Span span, const QString& text);
    /// Scrolls to the lane of `ref`, which must be laid out.
    void scrollTo(EventRef ref);
    void scrollToGroup(Index group);
    /// Puts it at the top, if it is laid out.
    void scrollToLane(Index lane);
    /// Makes the lane of interest about `by` pixels higher.
    void resizeLane(int by);

    /// Where the pointer is over the plot; else the selected event, or the middle.
    Nanos timeOfInterest() const;
    /// The lane under the pointer, or else the selected event's.
    std::optional<Index> laneOfInterest() const;
    /// The group under the pointer, or else the selected event's, or else the topmost.
    Index groupOfInterest() const;
    /// A visible event near the selected one, in the next row up or down; without a selection, in the first row.
    std::optional<EventRef> eventInNextRow(bool isDownward) const;
    QString tooltipAt(QPoint point) const;
    /// Redraws the lanes where they are out of date.
    const QImage& frame();

signals:
    /// Nothing for a click on empty space.
    void eventPicked(std::optional<nsx::EventRef> event);
    void spanPicked(nsx::Span span);
    void lanesEdited(const nsx::LaneState& lanes);
    void menuRequested(QPoint globalPosition);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

    // In timeline_input.cpp
    bool viewportEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    enum class Drag { None, Undecided, Span, Pan, LaneEdge };

    void layOut();
    void invalidate();
    /// Scrolls so now, and after each resize until the user scrolls.
    void keepScrolling(std::function<void()> scroll);
    void resizeLane(const LaneLayout::Item& item, int by);
    void hover(std::optional<QPoint> point);
    void clickLabel(QPoint point);
    /// The time of the span's other edge, where `x` is on one of them.
    std::optional<Nanos> oppositeEdge(int x) const;

    Viewport& m_time;
    Scene m_scene;
    QImage m_frame;
    bool m_isFrameStale = true;
    std::optional<QPoint> m_pointer;
    Drag m_drag = Drag::None;
    QPoint m_pressedAt;
    LaneLayout::Item m_draggedLane; ///< As it was when the drag began.
    QVariantAnimation m_fading;
    std::function<void()> m_scrolling;
    Nanos m_anchor = 0; ///< The time that stays put during a drag.
};

} // namespace nsx
