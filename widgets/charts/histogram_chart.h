#pragma once

#include "core/analysis/stats/statistics.h"
#include "widgets/charts/chart.h"

namespace nsx {

/// Durations on a logarithmic axis. Two series, which must share their bins, lie over each other.
class HistogramChart : public Chart {
    Q_OBJECT
public:
    struct Series {
        QString name;
        Histogram histogram;
    };
    explicit HistogramChart(const QString& name, QWidget* parent = nullptr) : Chart(name, parent) {}

    void setSeries(const QString& caption, std::vector<Series> series);
    const std::vector<Series>& series() const { return m_series; }
    QString tooltipAt(QPointF point) const override;

signals:
    /// The middle of the bin, in nanoseconds.
    void durationClicked(double duration);

protected:
    void build(QCustomPlot& plot) override;
    void clickAt(QPointF point) override;

private:
    std::optional<size_t> binAt(QPointF point) const;

    QString m_caption;
    std::vector<Series> m_series;
};

} // namespace nsx
