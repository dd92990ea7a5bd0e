#include "widgets/timeline/overlay_painter.h"

#include "core/base/format.h"
#include "core/base/message.h"
#include "widgets/base/theme.h"
#include "widgets/timeline/frame_painter.h"

#include <QPainter>

namespace nsx {
namespace {

/// A graph launch serves hundreds of kernels; arrows to all would hide them.
constexpr size_t kMostArrows = 8;

void outline(const Scene& scene, QPainter& painter, EventRef ref, const QPen& pen) {
    const LaneLayout::Item* item = scene.layout.itemWith(ref.track);
    const auto rect = scene.rectOf(ref);
    if (!item || !rect)
        return;
    painter.setClipRect(scene.clipOf(*item).adjusted(0, -1, 0, 1) & scene.plot());
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(rect->adjusted(-0.5, -0.5, 0.5, 0.5));
}

void paintArrow(QPainter& painter, const QRectF& from, const QRectF& to) {
    const bool isUpward = to.top() < from.top();
    const QLineF line({std::min(from.center().x(), to.left()), isUpward ? from.top() : from.bottom()},
                      {to.left(), isUpward ? to.bottom() : to.top()});
    const auto barb = [&](double angle) {
        return QLineF::fromPolar(8, line.angle() + 180 + angle).translated(line.p2()).p2();
    };
    painter.setPen(QPen(theme::text(), 1.2));
    painter.setBrush(theme::text());
    painter.drawLine(line);
    painter.drawPolygon(QPolygonF({line.p2(), barb(20), barb(-20)}));
}

void paintLinks(const Scene& scene, QPainter& painter) {
    const EventLinks& links = scene.links;
    const auto launch = links.launch ? scene.rectOf(*links.launch) : std::nullopt;
    if (!launch || !links.launch)
        return;
    outline(scene, painter, *links.launch, theme::text());
    painter.setClipRect(scene.plot());
    const size_t count = links.launched.size();
    const size_t arrows = std::min(count, kMostArrows);
    for (size_t i = 0; i < arrows; ++i) {
        if (const auto target = scene.rectOf(links.launched[arrows > 1 ? i * (count - 1) / (arrows - 1) : 0]))
            paintArrow(painter, *launch, *target);
    }
}

/// A label on the ruler, kept inside the plot.
void paintTag(const Scene& scene, QPainter& painter, double x, const QString& text, const QColor& color,
              bool isCentred) {
    QRectF rect(x, 2, painter.fontMetrics().horizontalAdvance(text) + 12, Scene::kRulerHeight - 5);
    rect.moveLeft(std::max<double>(
        Scene::kLabelWidth, std::min(x - (isCentred ? rect.width() / 2 : 0), scene.size.width() - rect.width())));
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawRoundedRect(rect, 3, 3);
    painter.setPen(theme::textOn(color));
    painter.drawText(rect, Qt::AlignCenter, text);
}

QRectF columnOf(const Scene& scene, Span span) {
    return {QPointF(scene.xOf(span.start), 0), QPointF(scene.xOf(span.end), scene.size.height())};
}

void paintSpan(const Scene& scene, QPainter& painter, Span span, const QString& text, int alpha = 30) {
    const QRectF rect = columnOf(scene, span);
    QColor wash = theme::accent();
    wash.setAlpha(alpha);
    painter.fillRect(rect, wash);
    for (const double x : {rect.left(), rect.right()})
        painter.fillRect(QRectF(std::round(x), 0, 1, rect.height()), theme::accent());
    if (span.overlaps(scene.view))
        paintTag(scene, painter, scene.xOf(span.clippedTo(scene.view).middle()), text, theme::accent(), true);
}

void paintFlash(const Scene& scene, QPainter& painter) {
    painter.setOpacity(scene.flash.strength);
    paintSpan(scene, painter, scene.flash.span, printable(elided(scene.flash.text, 70)), 50);
    painter.setPen(QPen(theme::accent(), 3));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect((columnOf(scene, scene.flash.span) & scene.plot()).adjusted(1.5, 1.5, -1.5, -1.5));
}

} // namespace

void paintOverlay(const Scene& scene, QPainter& painter) {
    if (!scene.timeline)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(FramePainter::font());
    if (scene.hovered)
        outline(scene, painter, *scene.hovered, theme::mutedText());
    for (const EventRef partner : scene.links.partners)
        outline(scene, painter, partner, QPen(theme::accent(), 2));
    paintLinks(scene, painter);
    if (scene.selected)
        outline(scene, painter, *scene.selected, QPen(theme::text(), 2));

    painter.setClipRect(Scene::kLabelWidth, 0, scene.plot().width(), scene.size.height());
    if (scene.analysed)
        paintSpan(scene, painter, *scene.analysed,
                  Message::tr("Analysed: %1").with(formatDuration(double(scene.analysed->length()))).translated());
    if (scene.span)
        paintSpan(scene, painter, *scene.span, formatDuration(double(scene.span->length())));
    for (const Mark& mark : scene.marks) {
        if (!scene.view.contains(mark.time))
            continue;
        const double x = std::round(scene.xOf(mark.time));
        painter.fillRect(QRectF(x, 2, 1, scene.size.height()), theme::good());
        paintTag(scene, painter, x, printable(elided(mark.note, 40)), theme::good(), false);
    }
    if (scene.flash.strength > 0)
        paintFlash(scene, painter);
}

} // namespace nsx
