#pragma once

#include "core/tables/charts/waterfall.h"
#include "widgets/charts/chart.h"

namespace nsx {

/// From the baseline's step, or the ideal one, to the candidate's, change by change.
class WaterfallChart : public Chart {
    Q_OBJECT
public:
    explicit WaterfallChart(QWidget* parent = nullptr);

    void setWaterfall(Waterfall waterfall);
    QString tooltipAt(QPointF point) const override;

signals:
    void eventsWanted(const nsx::EventFilter& events);

protected:
    void build(QCustomPlot& plot) override;
    void clickAt(QPointF point) override;

private:
    const Waterfall::Change* changeAt(QPointF point) const;

    Waterfall m_waterfall;
};

} // namespace nsx
