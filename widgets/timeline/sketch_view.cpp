#include "widgets/timeline/sketch_view.h"

#include "core/base/format.h"
#include "widgets/base/labels.h"
#include "widgets/base/theme.h"
#include "widgets/timeline/scene.h"

#include <QPainter>

namespace nsx {
namespace {

constexpr int kSketchMargin = 14;
constexpr int kTallestLane = 56;

} // namespace

SketchView::SketchView() {
    described(this, tr("Read so far"), tr("The height of a bar is the share of the time that was busy"));
}

void SketchView::setPicture(Sketch::Picture picture) {
    m_picture = std::move(picture);
    update();
}

void SketchView::paintLane(QPainter& painter, const Sketch::Lane& lane, const QRect& row) const {
    const bool isGpu = lane.kind == Sketch::Owner::Gpu;
    if (row.height() >= fontMetrics().height() - 2) {
        const QString own = (isGpu ? tr("CUDA device %1") : tr("Host thread %1")).arg(lane.number);
        const QString title = lane.file.isEmpty() ? own : lane.file + ", " + own;
        painter.drawText(row, Qt::AlignVCenter, fontMetrics().elidedText(title, Qt::ElideLeft, Scene::kLabelWidth - 8));
    }
    const QRect plot = row.adjusted(Scene::kLabelWidth, 0, 0, 0);
    const QColor color = isGpu ? theme::accent() : theme::callColor();
    painter.fillRect(plot, theme::surface());
    for (int x = 0; x < plot.width(); ++x) {
        const int height = qCeil(lane.busyIn(x, plot.width()) * plot.height());
        painter.fillRect(plot.left() + x, plot.bottom() + 1 - height, 1, height, color);
    }
}

void SketchView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::background());
    const QRect heading(kSketchMargin, 0, width() - 2 * kSketchMargin, fontMetrics().height() + kSketchMargin);
    painter.setPen(theme::mutedText());
    painter.drawText(heading.adjusted(Scene::kLabelWidth, 0, 0, 0), Qt::AlignVCenter,
                     tr("How busy each one was, as far as the trace has been read"));
    painter.drawText(heading, Qt::AlignVCenter | Qt::AlignRight, formatDuration(double(m_picture.length)));
    painter.setPen(theme::text());
    const int room = height() - heading.height() - kSketchMargin / 2;
    const int pitch = std::clamp(room / std::max(1, int(m_picture.lanes.size())), 2, kTallestLane);
    QRect row(kSketchMargin, heading.height(), heading.width(), pitch - std::max(1, pitch / 10));
    for (const Sketch::Lane& lane : m_picture.lanes) {
        paintLane(painter, lane, row);
        row.translate(0, pitch);
    }
}

} // namespace nsx
