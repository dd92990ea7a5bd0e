#include "widgets/timeline/frame_painter.h"

#include "core/analysis/window_choice.h"
#include "core/base/message.h"
#include "widgets/base/theme.h"
#include "widgets/timeline/track_painter.h"

#include <QPainter>

namespace nsx {
namespace {

constexpr int kIndent = 22;

/// 1, 2 or 5 times a power of ten.
Nanos tickStep(double atLeast) {
    for (Nanos power = 1;; power *= 10) {
        for (const Nanos step : {power, 2 * power, 5 * power}) {
            if (double(step) >= atLeast)
                return step;
        }
    }
}

QString offsetText(Nanos offset, Nanos step) {
    constexpr std::array<std::pair<Nanos, const char*>, 3> units = {
        {{kSecond, " s"}, {kMillisecond, " ms"}, {kMicrosecond, " µs"}}};
    for (const auto& [unit, name] : units) {
        if (step * 10 >= unit)
            return '+' + QString::number(double(offset) / double(unit), 'g', 9) + QString::fromUtf8(name);
    }
    return '+' + QString::number(offset) + " ns";
}

void paintTriangle(QPainter& painter, QPointF centre, bool isOpen, const QColor& color) {
    const QPolygonF open({QPointF(-3.5, -2), QPointF(3.5, -2), QPointF(0, 3)});
    const QPolygonF closed({QPointF(-2, -3.5), QPointF(-2, 3.5), QPointF(3, 0)});
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon((isOpen ? open : closed).translated(centre));
    painter.restore();
}

void paintText(QPainter& painter, const QRect& rect, const QString& text, const QColor& color) {
    painter.setPen(color);
    painter.drawText(rect, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, rect.width()));
}

/// The two ends of a counter's scale, at the right of its label. Returns their width.
int paintScale(QPainter& painter, const QRect& label, const CounterRow& counter) {
    const QString top = counter.format(counter.top());
    painter.save();
    painter.setFont(theme::font(0.78));
    painter.setPen(theme::mutedText());
    painter.drawText(label, Qt::AlignRight | Qt::AlignTop, top);
    if (label.height() >= 2 * painter.fontMetrics().ascent())
        painter.drawText(label, Qt::AlignRight | Qt::AlignBottom, "0");
    painter.setPen(QPen(theme::border(), 1, Qt::DotLine));
    painter.drawLine(Scene::kLabelWidth - 4, label.top() + 1, painter.device()->width(), label.top() + 1);
    const int width = painter.fontMetrics().horizontalAdvance(top) + 4;
    painter.restore();
    return width;
}

} // namespace

QFont FramePainter::font() {
    return theme::font(0.92);
}

QString FramePainter::groupTitle(const Timeline& timeline, const LaneGroup& group) {
    const Trace& trace = timeline.run->trace;
    if (!group.rank)
        return tr("Process %1").arg(trace.processes[group.process].pid);
    const Rank& rank = trace.devices[*group.rank];
    return *group.rank < trace.rankCount ? tr("GPU %1 · rank %2").arg(rank.gpu.id).arg(rank.number)
                                         : tr("GPU %1 · copies only").arg(rank.gpu.id);
}

QString FramePainter::groupNote(const Timeline& timeline, const LaneGroup& group) {
    const Trace& trace = timeline.run->trace;
    const Process& process = trace.processes[group.process];
    QStringList parts = {group.rank ? trace.devices[*group.rank].gpu.name : QString(),
                         "pid " + QString::number(process.pid), process.name};
    parts.removeAll(QString());
    return parts.join("  ·  ");
}

QString FramePainter::laneTitle(const Lane& lane) {
    return translated(lane.title).replace("%1", lane.argument);
}

QRect FramePainter::hostSwitch(const QRect& header) {
    return {Scene::kLabelWidth - 46, header.top() + 3, 40, header.height() - 6};
}

bool FramePainter::hasHostLanes(const Timeline& timeline, const LaneGroup& group) {
    return std::any_of(group.lanes.begin(), group.lanes.end(), [&](Index lane) { return timeline.lanes[lane].isHost; });
}

void FramePainter::paintRuler(const Scene& scene, QPainter& painter) {
    const Nanos step = tickStep(90 * scene.grid().nanosPerPixel());
    // Offsets count from a round time that changes seldom while panning.
    const auto floorTo = [](Nanos time, Nanos unit) { return (time / unit - (time % unit < 0 ? 1 : 0)) * unit; };
    Nanos baseUnit = 1;
    while (baseUnit < scene.view.length())
        baseUnit *= 10;
    const Nanos origin = scene.timeline->run->trace.origin;
    const Span view = scene.view.shifted(origin);
    const Nanos base = floorTo(std::max(view.start, std::min<Nanos>(0, view.end)), baseUnit);
    const QString baseText = formatClockTime(base).replace("s", " s");
    const int baseWidth = painter.fontMetrics().horizontalAdvance(baseText) + 2;
    const int baseLeft = scene.title.isEmpty() ? kIndent : Scene::kLabelWidth - baseWidth - 4;
    paintText(painter, {baseLeft, 0, baseWidth, Scene::kRulerHeight}, baseText, theme::mutedText());
    painter.setFont(theme::font(1, QFont::DemiBold));
    paintText(painter, {7, 0, baseLeft - 13, Scene::kRulerHeight}, scene.title, theme::text());
    painter.setFont(font());
    for (Nanos tick = std::max(base, floorTo(view.start, step)); tick <= view.end; tick += step) {
        const int x = int(scene.xOf(tick - origin));
        if (x < Scene::kLabelWidth)
            continue;
        painter.fillRect(x, Scene::kRulerHeight - 7, 1, 7, theme::mutedText());
        painter.fillRect(x, Scene::kRulerHeight, 1, scene.size.height(), theme::surface());
        const QString text = offsetText(tick - base, step);
        if (x + 4 + painter.fontMetrics().horizontalAdvance(text) < scene.size.width())
            paintText(painter, {x + 4, 0, 100, Scene::kRulerHeight - 2}, text, theme::mutedText());
    }
}

void FramePainter::paintHeader(const Scene& scene, const LaneLayout::Item& item, QPainter& painter) {
    const Timeline& timeline = *scene.timeline;
    const LaneGroup& group = timeline.groups[item.group];
    const QRect rect = scene.rectOf(item);
    const bool isOpen = !scene.lanes.foldedGroups.contains(group.key);
    const bool hasSwitch = isOpen && group.rank && hasHostLanes(timeline, group);
    painter.fillRect(item.tracks.empty() ? rect : QRect(0, rect.top(), Scene::kLabelWidth - 2, rect.height()),
                     theme::surface());
    paintTriangle(painter, QPointF(11, rect.top() + rect.height() / 2.0), isOpen, theme::text());
    painter.setFont(theme::font(0.95, QFont::DemiBold));
    paintText(painter, {kIndent, rect.top(), Scene::kLabelWidth - kIndent - (hasSwitch ? 48 : 4), rect.height()},
              groupTitle(timeline, group), theme::text());
    painter.setFont(font());
    if (item.tracks.empty())
        paintText(painter, rect.adjusted(Scene::kLabelWidth + 4, 0, -4, 0), groupNote(timeline, group),
                  theme::mutedText());
    if (hasSwitch) {
        const bool isOn = scene.lanes.groupsWithHost.contains(group.key);
        painter.fillRect(hostSwitch(rect),
                         isOn ? theme::mix(theme::background(), theme::accent(), 0.18) : theme::background());
        painter.setPen(isOn ? theme::accent() : theme::mutedText());
        painter.drawText(hostSwitch(rect).adjusted(0, -3, 0, 3), Qt::AlignCenter, tr("host"));
    }
}

void FramePainter::paintLaneLabel(const Scene& scene, const LaneLayout::Item& item, QPainter& painter) {
    const Lane& lane = scene.timeline->lanes[item.lane.value_or(0)];
    const LaneGroup& group = scene.timeline->groups[lane.group];
    QRect rect(kIndent, scene.rectOf(item).top(), Scene::kLabelWidth - kIndent - 6, item.firstRow);
    painter.fillRect(kIndent, scene.rectOf(item).bottom(), Scene::kLabelWidth - kIndent - 2, 1, theme::surface());
    if (lane.counter)
        rect.setRight(rect.right() - paintScale(painter, rect, *lane.counter));
    if (lane.levels > lane.foldedLevels) {
        paintTriangle(painter, QPointF(13, rect.top() + rect.height() / 2.0), item.levels == lane.levels,
                      theme::mutedText());
    }
    if (item.levels < lane.levels) {
        const QString more = '+' + QString::number(lane.levels - item.levels);
        painter.setPen(theme::accent());
        painter.drawText(rect, Qt::AlignVCenter | Qt::AlignRight, more);
        rect.setRight(rect.right() - painter.fontMetrics().horizontalAdvance(more) - 2);
    }
    const QString owner = item.isPinned && group.rank
                              ? QString::number(scene.timeline->run->trace.devices[*group.rank].number) + " · "
                              : QString();
    paintText(painter, rect, owner + laneTitle(lane), item.isPinned ? theme::accent() : theme::mutedText());
}

void FramePainter::paint(const Scene& scene, QImage& image) {
    image.fill(theme::background());
    if (!scene.timeline || scene.plot().isEmpty())
        return;
    QPainter painter(&image);
    painter.setFont(font());
    paintRuler(scene, painter);
    for (const LaneLayout::Item& item : scene.layout.items()) {
        if (scene.clipOf(item).isEmpty())
            continue;
        painter.setClipRect(scene.clipOf(item));
        if (item.lane)
            paintLaneLabel(scene, item, painter);
        else
            paintHeader(scene, item, painter);
    }
    paintTracks(scene, image, painter);
    if (scene.layout.pinnedHeight() > 0)
        painter.fillRect(0, Scene::kRulerHeight + scene.layout.pinnedHeight() - 1, scene.size.width(), 1,
                         theme::accent());
}

} // namespace nsx
