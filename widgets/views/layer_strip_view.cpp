#include "widgets/views/layer_strip_view.h"

#include "core/analysis/names/short_names.h"
#include "core/base/format.h"
#include "widgets/base/labels.h"
#include "widgets/base/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace nsx {
namespace {

constexpr int kMargin = 8;
constexpr int kTitleWidth = 84;
constexpr int kBarHeight = 15;
constexpr int kJoinHeight = 20;

QColor colorOf(const MeanLayer::Kernel& kernel) {
    return theme::color(Hue(kernel.category, kernel.role));
}

} // namespace

LayerStripView::LayerStripView(QWidget* parent) : QWidget(parent) {
    described(this, tr("The mean layer"), tr("Click a kernel to see that layer in the timeline"));
    setFont(theme::font(0.9));
    setCursor(Qt::PointingHandCursor);
    hide();
}

void LayerStripView::setStrips(LayerStrips layers) {
    m_layers = std::move(layers);
    const size_t count = m_layers.strips.size();
    setFixedHeight(int(rectOf(count > 1 ? 1 : 0, {}).bottom()) + (count > 1 ? lineHeight() : 0) + 2);
    setVisible(count > 0);
    update();
}

QRectF LayerStripView::rectOf(size_t strip, LayerStrips::Extent extent) const {
    const double full = width() - kTitleWidth - 2 * kMargin;
    const int pitch = kBarHeight + (m_layers.joins.empty() ? 4 : kJoinHeight);
    return {kMargin + kTitleWidth + extent.from * full, lineHeight() + 4 + double(strip) * pitch,
            (extent.to - extent.from) * full, kBarHeight};
}

void LayerStripView::paintStrip(QPainter& painter, size_t index) const {
    const LayerStrips::Strip& strip = m_layers.strips[index];
    const QRectF bar = rectOf(index, {0, strip.kernels.empty() ? 0 : strip.kernels.back().extent.to});
    painter.fillRect(bar, theme::surface());
    for (const LayerStrips::Kernel& kernel : strip.kernels) {
        QRect rect = rectOf(index, kernel.extent).toRect();
        // A hairline keeps neighbours of one colour apart.
        rect.setWidth(std::max(1, rect.width() - (rect.width() > 4 ? 1 : 0)));
        painter.fillRect(rect, colorOf(kernel.mean));
    }
    const double top = index == 0 ? bar.top() - lineHeight() - 1 : bar.bottom() + 1;
    painter.setPen(theme::mutedText());
    painter.drawText(QRectF(kMargin, top, kTitleWidth, lineHeight()), Qt::AlignVCenter, formatDuration(strip.length));
    painter.setPen(theme::text());
    painter.drawText(QRectF(kMargin, bar.top(), kTitleWidth, kBarHeight), Qt::AlignVCenter | Qt::TextDontClip,
                     strip.title.translated());

    // The longest roles are named first, and a name may reach over the short ones beside it.
    std::vector<LayerStrips::Band> bands = strip.bands;
    std::stable_sort(bands.begin(), bands.end(), [](auto& a, auto& b) { return a.time > b.time; });
    QRegion taken;
    for (const LayerStrips::Band& band : bands) {
        const QRectF under = rectOf(index, band.extent);
        const QString timed = band.label + ' ' + formatDuration(band.time);
        const QString text = fontMetrics().horizontalAdvance(timed) + 8 < under.width() ? timed : band.label;
        const int textWidth = fontMetrics().horizontalAdvance(text) + 8;
        const QRect rect(std::min(int(under.center().x()) - textWidth / 2, width() - textWidth), int(top), textWidth,
                         lineHeight());
        if (4 * under.width() < textWidth || taken.intersects(rect))
            continue;
        taken += rect;
        painter.drawText(rect, Qt::AlignCenter, text);
    }
}

void LayerStripView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (const LayerStrips::Join& join : m_layers.joins) {
        const QRectF above = rectOf(0, join.above);
        const QRectF below = rectOf(1, join.below);
        painter.setBrush(theme::mix(theme::background(), colorOf(join.like), 0.35));
        painter.drawPolygon(QPolygonF({above.bottomLeft(), above.bottomRight(), below.topRight(), below.topLeft()}));
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (size_t strip = 0; strip < m_layers.strips.size(); ++strip)
        paintStrip(painter, strip);
}

const LayerStrips::Kernel* LayerStripView::kernelAt(QPoint point) const {
    constexpr double kReach = 12;
    const size_t strip = m_layers.strips.size() > 1 && 2 * point.y() > height() ? 1 : 0;
    const LayerStrips::Kernel* nearest = nullptr;
    double least = kReach;
    for (size_t i = 0; strip < m_layers.strips.size() && i < m_layers.strips[strip].kernels.size(); ++i) {
        const LayerStrips::Kernel& kernel = m_layers.strips[strip].kernels[i];
        const QRectF rect = rectOf(strip, kernel.extent);
        if (const double distance = std::max(rect.left() - point.x(), point.x() - rect.right()); distance < least) {
            least = distance;
            nearest = &kernel;
        }
    }
    return nearest;
}

QString LayerStripView::tooltipAt(QPoint point) const {
    const LayerStrips::Kernel* kernel = kernelAt(point);
    if (!kernel)
        return toolTip();
    const MeanLayer::Kernel& mean = kernel->mean;
    return tooltipHtml({shortKernelName(kernel->name),
                        mean.role ? QString(roleKey(*mean.role)) + ": " + translated(roleTitle(*mean.role))
                                  : translated(categoryTitle(mean.category)),
                        tr("%1, after a gap of %2").arg(formatDuration(mean.time), formatDuration(mean.gapBefore))});
}

bool LayerStripView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), tooltipAt(help->pos()), this);
    return true;
}

void LayerStripView::mouseReleaseEvent(QMouseEvent* event) {
    if (const LayerStrips::Kernel* kernel = kernelAt(event->pos()); kernel && event->button() == Qt::LeftButton)
        emit eventsWanted(kernel->events);
}

} // namespace nsx
