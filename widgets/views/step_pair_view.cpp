#include "widgets/views/step_pair_view.h"

#include "core/base/format.h"
#include "widgets/base/labels.h"
#include "widgets/base/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace nsx {
namespace {

constexpr int kRowTitleWidth = 76;

QString labelOf(const StepPicture::Bar& bar) {
    return bar.range.isEmpty() ? translated(pathTitle(bar.part)) : bar.range;
}

} // namespace

StepPairView::StepPairView(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("One step, as it ran and as predicted"));
    setFont(theme::font(0.9));
}

void StepPairView::setPrediction(Prediction prediction) {
    m_prediction = std::move(prediction);
    m_lines.clear();
    for (const StepPicture* step : {&m_prediction.recorded, &m_prediction.predicted}) {
        if (m_prediction.recorded.length <= 0)
            break;
        m_lines.push_back(
            {step, nullptr,
             (step == &m_prediction.recorded ? tr("One step as it ran: %1") : tr("The same step, predicted: %1"))
                 .arg(formatDuration(step->length))});
        for (const auto& [title, row] : step->rows())
            m_lines.push_back({step, row, translated(title)});
    }
    setMinimumHeight(8 * pitch());
    update();
}

double StepPairView::xOf(double time) const {
    return kRowTitleWidth + (width() - kRowTitleWidth - 2) *
                                ratio(time, std::max(m_prediction.recorded.length, m_prediction.predicted.length));
}

QRectF StepPairView::rectOf(const StepPicture::Row& row, const StepPicture::Bar& bar) const {
    const auto line = std::find_if(m_lines.begin(), m_lines.end(), [&](const Line& one) { return one.row == &row; });
    return {xOf(bar.start), double((line - m_lines.begin()) * pitch() + 1), xOf(bar.end) - xOf(bar.start),
            double(pitch() - 2)};
}

void StepPairView::paintBars(QPainter& painter, const StepPicture::Row& row) const {
    constexpr int kNarrowestLabel = 36;
    for (const StepPicture::Bar& bar : row) {
        const QRectF rect = rectOf(row, bar);
        painter.fillRect(rect, theme::brush(bar.part));
        if (rect.width() < kNarrowestLabel)
            continue;
        painter.setPen(theme::textOn(theme::color(bar.part)));
        painter.drawText(rect.adjusted(4, 0, 0, 0), Qt::AlignVCenter,
                         fontMetrics().elidedText(labelOf(bar), Qt::ElideRight, int(rect.width()) - 6));
    }
}

void StepPairView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    // Kernels narrower than a pixel then shade it by their share.
    painter.setRenderHint(QPainter::Antialiasing);
    int top = 0;
    for (const Line& line : m_lines) {
        const QRect words(line.row ? 0 : kRowTitleWidth, top, width(), pitch());
        painter.setPen(line.row ? theme::mutedText() : theme::text());
        painter.setFont(theme::font(0.9, line.row ? QFont::Normal : QFont::DemiBold));
        painter.drawText(words, Qt::AlignVCenter, line.title);
        if (line.row) {
            painter.fillRect(rectOf(*line.row, {0, line.step->length}), theme::surface());
            paintBars(painter, *line.row);
            painter.fillRect(QRectF(std::round(xOf(line.step->length)), top, 1, pitch()), theme::text());
        }
        top += pitch();
    }
}

QString StepPairView::tooltipAt(QPoint point) const {
    const auto index = size_t(point.y() / pitch());
    if (index >= m_lines.size() || !m_lines[index].row)
        return {};
    for (const StepPicture::Bar& bar : *m_lines[index].row) {
        if (xOf(bar.start) <= point.x() + 1 && point.x() <= xOf(bar.end))
            return tooltipHtml({labelOf(bar), formatDuration(bar.end - bar.start)});
    }
    return {};
}

bool StepPairView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), tooltipAt(help->pos()), this);
    return true;
}

} // namespace nsx
