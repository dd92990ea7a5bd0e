#pragma once

#include "core/trace/smi_gpu.h"
#include "widgets/charts/chart.h"

namespace nsx {

/// One of nvidia-smi's sensors over the whole job, with a line a GPU.
class SmiChart : public Chart {
    Q_OBJECT
public:
    explicit SmiChart(SmiGpu::Sensor sensor, QWidget* parent = nullptr);

    void setGpus(const std::vector<SmiGpu>& gpus);
    QString tooltipAt(QPointF point) const override;
    QSize sizeHint() const override { return {200, 160}; }

signals:
    /// From the first sample.
    void timeClicked(nsx::Nanos time);

protected:
    void build(QCustomPlot& plot) override;
    void clickAt(QPointF point) override;

private:
    SmiGpu::Sensor m_sensor;
    std::vector<std::pair<QString, std::vector<std::pair<double, double>>>> m_curves; ///< By GPU.
};

} // namespace nsx
