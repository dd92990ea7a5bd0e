#include "widgets/charts/lateness_chart.h"

#include "core/base/format.h"
#include "widgets/base/labels.h"
#include "widgets/base/theme.h"

#include <qcustomplot.h>

namespace nsx {

void LatenessChart::setMap(LatenessMap map) {
    m_map = std::move(map);
    setVisible(!m_map.nanos.empty());
    rebuild();
}

void LatenessChart::build(QCustomPlot& plot) {
    if (m_map.nanos.empty())
        return;
    const int ranks = int(m_map.nanos.size());
    const int columns = int(m_map.columns.size());
    auto* cells = new QCPColorMap(plot.xAxis, plot.yAxis);
    cells->data()->setSize(columns, ranks);
    cells->data()->setRange({0, columns - 1.0}, {0, ranks - 1.0});
    // Scaled to a tenth of a step at the least, so that harmless jitter stays pale.
    double darkest = m_map.isOfSteps ? double(m_map.columns[m_map.columns.size() / 2].length()) / 10 : 1;
    QMap<double, QString> labels;
    for (int rank = 0; rank < ranks; ++rank) {
        for (int column = 0; column < columns; ++column) {
            cells->data()->setCell(column, rank, m_map.nanos[size_t(rank)][size_t(column)]);
            darkest = std::max(darkest, m_map.nanos[size_t(rank)][size_t(column)]);
        }
        if (rank % ((ranks + 7) / 8) == 0)
            labels[rank] = tr("rank %1").arg(m_map.rankNumbers[size_t(rank)]);
    }
    QCPColorGradient gradient;
    gradient.setColorStops({{0, theme::surface()}, {1, theme::bad()}});
    cells->setGradient(gradient);
    cells->setDataRange({0, darkest});
    cells->setInterpolate(false);
    setTickLabels(*plot.yAxis, labels);
    setTickLabels(*plot.xAxis, {});
    hideLines(*plot.xAxis);
    hideLines(*plot.yAxis);
    plot.yAxis->setRangeReversed(true);
    plot.yAxis->setRange(-0.5, ranks - 0.5);
    plot.xAxis->setRange(-0.5, columns - 0.5);
    plot.xAxis->setLabel((m_map.isOfSteps ? tr("Lateness by step; red is %1") : tr("Lateness over time; red is %1"))
                             .arg(formatDuration(darkest)));
}

std::optional<std::pair<size_t, size_t>> LatenessChart::cellAt(QPointF point) const {
    const auto rank = size_t(std::lround(point.y()));
    const auto column = size_t(std::lround(point.x()));
    return rank < m_map.nanos.size() && column < m_map.columns.size() ? std::optional(std::pair(rank, column))
                                                                      : std::nullopt;
}

QString LatenessChart::tooltipAt(QPointF point) const {
    const auto cell = cellAt(point);
    if (!cell)
        return {};
    return tooltipHtml({tr("rank %1").arg(m_map.rankNumbers[cell->first]),
                        tr("%1 late").arg(formatDuration(m_map.nanos[cell->first][cell->second]))});
}

void LatenessChart::clickAt(QPointF point) {
    if (const auto cell = cellAt(point))
        emit spanClicked(m_map.columns[cell->second]);
}

} // namespace nsx
