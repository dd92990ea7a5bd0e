#include "widgets/charts/scaling_chart.h"

#include "core/base/format.h"
#include "widgets/base/labels.h"
#include "widgets/base/theme.h"

#include <qcustomplot.h>

namespace nsx {

void ScalingChart::setScaling(Scaling scaling) {
    m_scaling = std::move(scaling);
    setVisible(!m_scaling.points.empty());
    rebuild();
}

void ScalingChart::build(QCustomPlot& plot) {
    constexpr double kRoomForWords = 3;
    QCPBars* measured = addBars(theme::color(Part::Gemm), 0.7, true);
    QCPBars* projected = addBars(theme::color(Part::Activation), 0.7, true);
    QMap<double, QString> labels;
    double longest = 1;
    for (size_t i = 0; i < m_scaling.points.size(); ++i) {
        const Scaling::Point& point = m_scaling.points[i];
        (point.isMeasured ? measured : projected)->addData(double(i), point.step);
        labels[double(i)] = point.ranks == 1 ? tr("1 rank") : tr("%1 ranks").arg(point.ranks);
        const QString rate = point.tokensASecondAGpu
                                 ? tr("%1 tokens/s a GPU").arg(formatNumber(*point.tokensASecondAGpu))
                                 : tr("%1 efficient").arg(formatPercent(point.efficiencyPercent));
        addText({point.step, double(i)}, "  " + formatDuration(point.step) + " · " + rate,
                Qt::AlignLeft | Qt::AlignVCenter, theme::text());
        longest = std::max(longest, point.step);
    }
    setTickLabels(*plot.yAxis, labels);
    setTickLabels(*plot.xAxis, {});
    hideLines(*plot.xAxis);
    hideLines(*plot.yAxis);
    plot.xAxis->setLabel(tr("Tensor parallelism. Light bars are projected"));
    plot.xAxis->setRange(0, kRoomForWords * longest);
    plot.yAxis->setRange(-0.6, double(m_scaling.points.size()) - 0.4);
    plot.yAxis->setRangeReversed(true);
}

const Scaling::Point* ScalingChart::pointNear(QPointF point) const {
    const auto index = size_t(std::lround(point.y()));
    return index < m_scaling.points.size() ? &m_scaling.points[index] : nullptr;
}

QString ScalingChart::tooltipAt(QPointF point) const {
    const Scaling::Point* nearest = pointNear(point);
    if (!nearest || !nearest->projection)
        return nearest ? tooltipHtml({tr("Measured")}) : QString();
    return tooltipHtml(QStringList(nearest->projection->summary().translated()) + nearest->projection->assumptions);
}

void ScalingChart::clickAt(QPointF point) {
    if (const Scaling::Point* nearest = pointNear(point))
        emit ranksClicked(nearest->ranks);
}

} // namespace nsx
