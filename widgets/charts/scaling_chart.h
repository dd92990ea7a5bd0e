#pragma once

#include "core/analysis/replay/scaling.h"
#include "widgets/charts/chart.h"

namespace nsx {

/// The step at each number of ranks, with the tokens a second a GPU, or else the efficiency, beside it.
class ScalingChart : public Chart {
    Q_OBJECT

public:
    explicit ScalingChart(QWidget* parent = nullptr) : Chart(tr("Scaling"), parent) {}

    /// Without points it hides.
    void setScaling(Scaling scaling);
    QString tooltipAt(QPointF point) const override;
    QSize sizeHint() const override { return {420, 120}; }

signals:
    void ranksClicked(nsx::Index ranks);

protected:
    void build(QCustomPlot& plot) override;
    void clickAt(QPointF point) override;

private:
    const Scaling::Point* pointNear(QPointF point) const;

    Scaling m_scaling;
};

} // namespace nsx
