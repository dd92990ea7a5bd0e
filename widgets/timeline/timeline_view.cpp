#include "widgets/timeline/timeline_view.h"

#include "core/base/format.h"
#include "core/base/message.h"
#include "widgets/base/labels.h"
#include "widgets/base/theme.h"
#include "widgets/timeline/frame_painter.h"
#include "widgets/timeline/overlay_painter.h"

#include <QPainter>
#include <QScrollBar>

namespace nsx {

TimelineView::TimelineView(Viewport& time, QWidget* parent) : QAbstractScrollArea(parent), m_time(time) {
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // Always there, so that two timelines above each other keep one scale.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setFocusPolicy(Qt::StrongFocus);
    described(this, tr("Timeline"),
              tr("Ctrl+wheel zooms, Shift+drag pans, and a drag selects a span. Press ? for all keys."));
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    m_scene.view = time.span();
    connect(&time, &Viewport::changed, this, [this] {
        m_scene.view = m_time.span();
        m_scene.hovered.reset();
        invalidate();
    });
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { m_scrolling = {}; });
    m_fading.setKeyValues({{0, 1.0}, {0.5, 1.0}, {1, 0.0}});
    m_fading.setDuration(1200);
    connect(&m_fading, &QVariantAnimation::valueChanged, this, [this](const QVariant& strength) {
        m_scene.flash.strength = strength.toDouble();
        viewport()->update();
    });
}

void TimelineView::setTimeline(TimelinePtr timeline, const LaneState& lanes) {
    m_scene = {.timeline = std::move(timeline), .view = m_time.span(), .size = viewport()->size()};
    m_drag = Drag::None;
    m_fading.stop();
    verticalScrollBar()->setValue(0);
    setLanes(lanes);
    scrollToGroup(0);
}

void TimelineView::setLanes(const LaneState& lanes) {
    m_scrolling = {};
    m_scene.lanes = lanes;
    layOut();
}

void TimelineView::setHighlight(HighlightPtr highlight, bool dimsTheRest) {
    m_scene.highlight = std::move(highlight);
    m_scene.dimsTheRest = dimsTheRest;
    invalidate();
}

void TimelineView::setSelection(std::optional<EventRef> event, EventLinks links, std::optional<Span> span) {
    m_scene.selected = event;
    m_scene.links = std::move(links);
    m_scene.span = span;
    viewport()->update();
}

void TimelineView::setMarks(std::vector<Mark> marks) {
    m_scene.marks = std::move(marks);
    viewport()->update();
}

void TimelineView::setAnalysed(std::optional<Span> span) {
    m_scene.analysed = span;
    viewport()->update();
}

void TimelineView::setTitle(const QString& title) {
    m_scene.title = title;
    invalidate();
}

void TimelineView::flash(Span span, const QString& text) {
    m_fading.stop();
    m_scene.flash = {span, text, 1};
    m_fading.start();
    viewport()->update();
}

void TimelineView::resizeLane(int by) {
    const std::optional<Index> lane = laneOfInterest();
    for (const LaneLayout::Item& item : m_scene.layout.items()) {
        if (lane && item.lane == lane)
            return resizeLane(item, by);
    }
}

void TimelineView::resizeLane(const LaneLayout::Item& item, int by) {
    LaneState lanes = m_scene.lanes;
    lanes.heights[m_scene.timeline->lanes[item.lane.value_or(0)].key] =
        m_scene.layout.heightFor(*m_scene.timeline, item, by);
    emit lanesEdited(lanes);
}

void TimelineView::scrollTo(EventRef ref) {
    m_scrolling = {};
    const LaneLayout::Item* item = m_scene.layout.itemWith(ref.track);
    if (!item || item->isPinned)
        return;
    const QRect row = m_scene.rectOf(*item, m_scene.timeline->tracks[ref.track]);
    const int above = row.top() - Scene::kRulerHeight - m_scene.layout.pinnedHeight();
    const int below = row.bottom() - m_scene.size.height();
    if (above < 0 || below > 0)
        verticalScrollBar()->setValue(m_scene.scroll + (above < 0 ? above - row.height() : below + row.height()));
}

void TimelineView::keepScrolling(std::function<void()> scroll) {
    m_scrolling = std::move(scroll);
    m_scrolling();
}

void TimelineView::scrollToGroup(Index group) {
    keepScrolling([this, group] {
        QRect bounds;
        QRect kernels;
        for (const LaneLayout::Item& item : m_scene.layout.items()) {
            if (item.group != group || item.isPinned)
                continue;
            bounds |= m_scene.rectOf(item);
            if (kernels.isEmpty() && item.lane && m_scene.timeline->lanes[*item.lane].isSummary)
                kernels = QRect(m_scene.rectOf(item).topLeft(), QSize(1, item.firstRow));
        }
        // Where the group does not fit, its kernels matter more than its top.
        if (!kernels.isEmpty())
            bounds.setTop(
                std::max(bounds.top(), kernels.bottom() + 1 - m_scene.plot().height() + m_scene.layout.pinnedHeight()));
        const int above = bounds.top() - Scene::kRulerHeight - m_scene.layout.pinnedHeight();
        verticalScrollBar()->setValue(m_scene.scroll + std::min(above, bounds.bottom() + 1 - m_scene.size.height()));
    });
}

void TimelineView::scrollToLane(Index lane) {
    keepScrolling([this, lane] {
        for (const LaneLayout::Item& item : m_scene.layout.items()) {
            if (item.lane == lane && !item.isPinned)
                verticalScrollBar()->setValue(item.top - m_scene.layout.pinnedHeight());
        }
    });
}

Nanos TimelineView::timeOfInterest() const {
    if (m_pointer && m_pointer->x() >= Scene::kLabelWidth)
        return m_scene.timeAt(m_pointer->x());
    if (m_scene.selected && m_scene.view.contains(m_scene.timeline->span(*m_scene.selected).middle()))
        return m_scene.timeline->span(*m_scene.selected).middle();
    return m_scene.view.middle();
}

std::optional<Index> TimelineView::laneOfInterest() const {
    if (const LaneLayout::Item* item = m_pointer ? m_scene.itemAt(*m_pointer) : nullptr; item && item->lane)
        return item->lane;
    return m_scene.selected ? std::optional(m_scene.timeline->tracks[m_scene.selected->track].lane) : std::nullopt;
}

Index TimelineView::groupOfInterest() const {
    const LaneLayout::Item* item = m_pointer ? m_scene.itemAt(*m_pointer) : nullptr;
    if (const auto lane = laneOfInterest(); !item && lane)
        return m_scene.timeline->lanes[*lane].group;
    item = item ? item : m_scene.itemAt({0, Scene::kRulerHeight + m_scene.layout.pinnedHeight()});
    return item ? item->group : 0;
}

std::optional<EventRef> TimelineView::eventInNextRow(bool isDownward) const {
    std::vector<Index> tracks;
    for (const LaneLayout::Item& item : m_scene.layout.items())
        tracks.insert(tracks.end(), item.tracks.begin(), item.tracks.end());
    if (!isDownward)
        std::reverse(tracks.begin(), tracks.end());
    const auto current = std::find(tracks.begin(), tracks.end(), m_scene.selected ? m_scene.selected->track : kNone);
    const Nanos time = m_scene.selected ? m_scene.timeline->span(*m_scene.selected).middle() : m_scene.view.middle();
    for (auto track = current == tracks.end() ? tracks.begin() : current + 1; track != tracks.end(); ++track) {
        const Row& row = m_scene.timeline->tracks[*track].row;
        const size_t next = row.firstReaching(time);
        for (const size_t position : {next, next - 1}) {
            if (position < row.size() && row.span(position).overlaps(m_scene.view))
                return EventRef{*track, row.event(position)};
        }
    }
    return std::nullopt;
}

QString TimelineView::tooltipAt(QPoint point) const {
    const LaneLayout::Item* item = m_scene.itemAt(point);
    if (!item)
        return point.y() >= Scene::kRulerHeight                             ? QString()
               : point.x() < Scene::kLabelWidth && !m_scene.title.isEmpty() ? tooltipHtml({m_scene.title})
                                                                            : toolTip();
    if (m_scene.laneEndingAt(point))
        return tr("Drag to resize the lane. A double click undoes that.");
    const Timeline& timeline = *m_scene.timeline;
    if (point.x() < Scene::kLabelWidth) {
        const LaneGroup& group = timeline.groups[item->group];
        return tooltipHtml({item->lane ? FramePainter::laneTitle(timeline.lanes[*item->lane])
                                       : FramePainter::groupTitle(timeline, group),
                            FramePainter::groupNote(timeline, group)});
    }
    if (const CounterRow* counter = item->lane ? timeline.lanes[*item->lane].counter.get() : nullptr) {
        const PixelGrid column(m_scene.grid().column(point.x() - Scene::kLabelWidth), 1);
        return tooltipHtml({counter->counter().name, counter->format(counter->sample(column).front())});
    }
    const auto hit = m_scene.hitAt(point);
    if (!hit)
        return {};
    const EventDetails details = briefDetails(timeline, hit->ref);
    QStringList lines = {details.title};
    if (hit->column.count > 1) {
        lines = QStringList{tr("%1 events, busy %2")
                                .arg(formatCount(int64_t(hit->column.count)), formatPercent(100 * hit->column.busy)),
                            tr("Longest: %1").arg(details.title)};
    }
    for (const EventDetails::Fact& fact : details.facts)
        lines << translated(fact.title) + ": " + fact.value;
    return tooltipHtml(lines);
}

void TimelineView::layOut() {
    const int rowHeight = QFontMetrics(FramePainter::font()).height() + 5;
    m_scene.size = viewport()->size();
    m_scene.layout = m_scene.timeline
                         ? LaneLayout(*m_scene.timeline, m_scene.lanes, rowHeight, m_scene.plot().height() - 2)
                         : LaneLayout();
    verticalScrollBar()->setRange(0, std::max(0, m_scene.layout.height() + 2 - m_scene.plot().height()));
    verticalScrollBar()->setPageStep(m_scene.plot().height());
    verticalScrollBar()->setSingleStep(rowHeight);
    m_scene.scroll = verticalScrollBar()->value();
    invalidate();
}

void TimelineView::invalidate() {
    m_isFrameStale = true;
    viewport()->update();
}

const QImage& TimelineView::frame() {
    const double scale = devicePixelRatioF();
    if (m_frame.size() != m_scene.size * scale) {
        m_frame = QImage(m_scene.size * scale, QImage::Format_RGB32);
        m_frame.setDevicePixelRatio(scale);
        m_isFrameStale = true;
    }
    if (std::exchange(m_isFrameStale, false))
        FramePainter::paint(m_scene, m_frame);
    return m_frame;
}

void TimelineView::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    painter.drawImage(0, 0, frame());
    theme::paintFocus(painter, *this);
    paintOverlay(m_scene, painter);
}

void TimelineView::resizeEvent(QResizeEvent*) {
    layOut();
    if (m_scrolling)
        m_scrolling();
}

void TimelineView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        invalidate();
    QAbstractScrollArea::changeEvent(event);
}

void TimelineView::scrollContentsBy(int, int) {
    m_scene.scroll = verticalScrollBar()->value();
    invalidate();
}

} // namespace nsx
