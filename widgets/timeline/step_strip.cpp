#include "widgets/timeline/step_strip.h"

#include "core/base/format.h"
#include "core/base/message.h"
#include "widgets/base/labels.h"
#include "widgets/base/theme.h"
#include "widgets/timeline/scene.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace nsx {

StepStrip::StepStrip(Viewport& time, QWidget* parent) : QWidget(parent), m_time(time) {
    setFixedHeight(3 * fontMetrics().height() + 10);
    described(this, tr("Steps"), tr("Click a step to go there, or drag over several"));
    setCursor(Qt::PointingHandCursor);
    connect(&time, &Viewport::changed, this, qOverload<>(&QWidget::update));
}

void StepStrip::setOverview(Overview overview) {
    m_overview = std::move(overview);
    m_bars = {};
    update();
}

QRect StepStrip::plot() const {
    return rect().adjusted(Scene::kLabelWidth, 9, -16, -4);
}

int StepStrip::xOf(double position) const {
    return plot().left() + int(position * plot().width() / double(std::max<size_t>(1, m_overview.bars.size())));
}

double StepStrip::positionOf(Nanos time) const {
    const auto& bars = m_overview.bars;
    const auto bar =
        std::partition_point(bars.begin(), bars.end(), [time](const Overview::Bar& b) { return b.span.end <= time; });
    const double within = bar == bars.end() ? 0 : ratio(double(time - bar->span.start), double(bar->span.length()));
    return double(bar - bars.begin()) + std::max(0.0, within);
}

size_t StepStrip::barAt(int x) const {
    const auto& bars = m_overview.bars;
    const auto first = [&](int pixel) {
        const auto width = size_t(std::max(1, plot().width()));
        return std::min(bars.size() - 1, size_t(std::max(0, pixel - plot().left())) * bars.size() / width);
    };
    const auto tallest = std::max_element(
        bars.begin() + ptrdiff_t(first(x)), bars.begin() + ptrdiff_t(std::max(first(x) + 1, first(x + 1))),
        [](const Overview::Bar& a, const Overview::Bar& b) { return a.height < b.height; });
    return size_t(tallest - bars.begin());
}

void StepStrip::paintBars() {
    m_bars = QImage(size() * devicePixelRatioF(), QImage::Format_RGB32);
    m_bars.setDevicePixelRatio(devicePixelRatioF());
    m_bars.fill(theme::background());
    QPainter painter(&m_bars);
    painter.setPen(theme::text());
    painter.setFont(theme::font(0.95, QFont::DemiBold));
    const QRect label(8, 6, Scene::kLabelWidth - 12, fontMetrics().height() + 2);
    painter.drawText(label, m_overview.isOfSteps ? tr("Steps") : tr("GPU activity"));
    painter.setPen(theme::mutedText());
    painter.setFont(theme::font(0.92));
    painter.drawText(label.translated(0, label.height()), tr("click one to go there"));

    const QRect area = plot();
    const size_t count = m_overview.bars.size();
    const bool hasGaps = m_overview.isOfSteps && count * 4 <= size_t(area.width());
    for (int x = area.left(); x <= area.right() && count > 0;) {
        const size_t index = barAt(x);
        const Overview::Bar& bar = m_overview.bars[index];
        int width = 1;
        while (x + width <= area.right() && barAt(x + width) == index)
            ++width;
        const int drawn = width - (hasGaps ? 1 : 0);
        const double scale = area.height() / std::max(m_overview.scale, bar.height);
        double top = area.bottom() + 1;
        painter.setOpacity(bar.isAnalysed ? 1 : 0.45);
        for (size_t band = 0; band < kBandCount; ++band) {
            const int bottom = qRound(std::exchange(top, top - bar.bands[band] * scale));
            painter.fillRect(x, qRound(top), drawn, bottom - qRound(top),
                             bar.isWarmup ? theme::callColor() : theme::brush(Band(band)));
        }
        if (bar.isOutlier && !bar.isWarmup)
            painter.fillRect(x, qRound(top) - 5, std::max(2, drawn), 3, theme::bad());
        x += width;
    }
}

void StepStrip::paintEvent(QPaintEvent*) {
    if (m_bars.size() != size() * devicePixelRatioF())
        paintBars();
    QPainter painter(this);
    painter.drawImage(0, 0, m_bars);
    if (m_overview.bars.empty())
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::text(), 1.2));
    const int left = xOf(positionOf(m_time.span().start));
    painter.drawRoundedRect(QRectF(left - 1.5, 2.5, xOf(positionOf(m_time.span().end)) - left + 3, height() - 4), 2, 2);
}

QString StepStrip::tooltipFor(size_t index) const {
    const Overview::Bar& bar = m_overview.bars[index];
    QStringList lines = {formatDuration(bar.height)};
    if (bar.kind) {
        lines[0] = tr("Step %1: %2, %3").arg(QString::number(index + 1), translated(stepClassKey(*bar.kind)), lines[0]);
        if (bar.isWarmup || bar.isOutlier)
            lines << translated(bar.isWarmup ? "warm-up" : "outlier");
    }
    for (size_t band = 0; band < kBandCount; ++band) {
        if (bar.bands[band] >= bar.height / 200)
            lines << translated(bandTitle(Band(band))) + ": " + formatDuration(bar.bands[band]);
    }
    return tooltipHtml(lines);
}

bool StepStrip::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        m_bars = {};
    if (event->type() != QEvent::ToolTip || m_overview.bars.empty())
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), help->x() < plot().left() ? toolTip() : tooltipFor(barAt(help->x())), this);
    return true;
}

void StepStrip::mousePressEvent(QMouseEvent* event) {
    if (m_overview.bars.empty() || event->pos().x() < plot().left())
        return event->ignore();
    m_pressed = barAt(event->pos().x());
    m_time.fit(m_overview.bars[m_pressed].span);
}

void StepStrip::mouseMoveEvent(QMouseEvent* event) {
    if (m_pressed < m_overview.bars.size())
        m_time.slide(m_overview.bars[m_pressed].span.unitedWith(m_overview.bars[barAt(event->pos().x())].span));
}

} // namespace nsx
