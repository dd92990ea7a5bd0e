#include "widgets/charts/histogram_chart.h"

#include "core/base/format.h"
#include "widgets/base/labels.h"
#include "widgets/base/theme.h"

#include <qcustomplot.h>

namespace nsx {

void HistogramChart::setSeries(const QString& caption, std::vector<Series> series) {
    m_caption = caption;
    m_series = std::move(series);
    std::erase_if(m_series, [](const Series& one) { return one.histogram.counts.empty(); });
    rebuild();
}

void HistogramChart::build(QCustomPlot& plot) {
    plot.xAxis->setLabel(m_caption);
    double tallest = 1;
    for (size_t i = 0; i < m_series.size(); ++i) {
        QColor color = theme::color(m_series[i].name == "A" ? Part::CommTransfer : Part::Gemm);
        if (!m_series[i].name.isEmpty()) {
            QCPItemText* name = addText({}, m_series[i].name, Qt::AlignTop | Qt::AlignRight, color);
            name->position->setType(QCPItemPosition::ptAxisRectRatio);
            name->position->setCoords(1, 0.14 * double(i));
        }
        color.setAlpha(m_series.size() > 1 ? 170 : 255);
        QCPBars* bars = addBars(color, 0.9);
        const std::vector<int64_t>& counts = m_series[i].histogram.counts;
        for (size_t bin = 0; bin < counts.size(); ++bin) {
            bars->addData(double(bin) + 0.5, double(counts[bin]));
            tallest = std::max(tallest, double(counts[bin]));
        }
    }
    // A bin with one event in it stays visible beside one with millions.
    for (int i = 0; i < plot.plottableCount(); ++i) {
        for (QCPBarsData& bar : *static_cast<QCPBars*>(plot.plottable(i))->data())
            bar.value = bar.value > 0 ? std::max(bar.value, tallest / 50) : 0;
    }
    QMap<double, QString> labels;
    const std::vector<double> edges = m_series.empty() ? std::vector<double>() : m_series.front().histogram.edges;
    for (size_t tick = 1; tick < 8 && !edges.empty(); tick += 2) {
        const size_t edge = (edges.size() - 1) * tick / 8;
        labels[double(edge)] = formatDuration(edges[edge]);
    }
    setTickLabels(*plot.xAxis, labels);
    setTickLabels(*plot.yAxis, {{0, "0"}, {tallest, formatCount(int64_t(tallest))}});
    plot.xAxis->setRange(0, std::max(1.0, double(edges.size()) - 1));
    plot.yAxis->setRange(0, tallest * 1.1);
}

std::optional<size_t> HistogramChart::binAt(QPointF point) const {
    const bool isInside =
        !m_series.empty() && point.x() >= 0 && point.x() < double(m_series.front().histogram.counts.size());
    return isInside ? std::optional(size_t(point.x())) : std::nullopt;
}

QString HistogramChart::tooltipAt(QPointF point) const {
    const auto bin = binAt(point);
    if (!bin)
        return {};
    const std::vector<double>& edges = m_series.front().histogram.edges;
    QStringList lines = {formatDuration(edges[*bin]) + " – " + formatDuration(edges[*bin + 1])};
    for (const Series& one : m_series)
        lines << (one.name.isEmpty() ? QString() : one.name + ": ") + formatCount(one.histogram.counts[*bin]);
    return tooltipHtml(lines);
}

void HistogramChart::clickAt(QPointF point) {
    if (const auto bin = binAt(point)) {
        const std::vector<double>& edges = m_series.front().histogram.edges;
        emit durationClicked((edges[*bin] + edges[*bin + 1]) / 2);
    }
}

} // namespace nsx
