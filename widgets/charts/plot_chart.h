#pragma once

#include "core/tables/sweep/plot.h"
#include "widgets/charts/chart.h"

namespace nsx {

/// One of core's plots, over a legend.
class PlotChart : public Chart {
    Q_OBJECT
public:
    explicit PlotChart(const QString& name, QWidget* parent = nullptr);

    void setPlot(Plot content);
    const Plot& content() const { return m_content; }
    QString tooltipAt(QPointF point) const override;

signals:
    void rowClicked(size_t row);

protected:
    void build(QCustomPlot& plot) override;
    void clickAt(QPointF point) override;

private:
    const Plot::Dot* dotAt(QPointF point) const;
    /// Where they fit depends on the size, so it follows each layout.
    void placeDotLabels();

    Plot m_content;
};

} // namespace nsx
