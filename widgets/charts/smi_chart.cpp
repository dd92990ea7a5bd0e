#include "widgets/charts/smi_chart.h"

#include "core/base/format.h"
#include "core/base/message.h"
#include "core/report/colors.h"
#include "widgets/base/labels.h"
#include "widgets/base/theme.h"

#include <qcustomplot.h>

namespace nsx {

SmiChart::SmiChart(SmiGpu::Sensor sensor, QWidget* parent)
    : Chart(translated(sensorTitle(sensor)), parent), m_sensor(sensor) {}

void SmiChart::setGpus(const std::vector<SmiGpu>& gpus) {
    m_curves.clear();
    for (const SmiGpu& gpu : gpus) {
        if (auto curve = gpu.curve(m_sensor, 600); !curve.empty())
            m_curves.emplace_back(gpu.title(), std::move(curve));
    }
    setVisible(!m_curves.empty());
    rebuild();
}

void SmiChart::build(QCustomPlot& plot) {
    double last = 1;
    double top = m_sensor == SmiGpu::Utilization ? 100 : 1;
    for (size_t i = 0; i < m_curves.size(); ++i) {
        QCPGraph* line = plot.addGraph();
        line->setPen(theme::color(seriesPart(i)));
        for (const auto& [time, value] : m_curves[i].second) {
            line->addData(time, value);
            last = std::max(last, time);
            top = std::max(top, value);
        }
    }
    setTickLabels(*plot.xAxis, {{0, "0"}, {last / 2, formatNumber(last / 2) + " s"}});
    setTickLabels(*plot.yAxis, {{0, "0"}, {top, formatNumber(top)}});
    plot.xAxis->setRange(0, last);
    plot.yAxis->setRange(0, top * 1.08);
    plot.xAxis->setLabel(accessibleName());
}

QString SmiChart::tooltipAt(QPointF point) const {
    QStringList lines = {formatNumber(point.x()) + " s"};
    for (const auto& [gpu, curve] : m_curves) {
        const auto at = std::partition_point(curve.begin(), curve.end() - 1,
                                             [&](const auto& sample) { return sample.first < point.x(); });
        lines << gpu + ": " + formatNumber(at->second);
    }
    return tooltipHtml(lines);
}

void SmiChart::clickAt(QPointF point) {
    emit timeClicked(Nanos(std::clamp(point.x() * kSecond, 0.0, double(kTimeLimit))));
}

} // namespace nsx
