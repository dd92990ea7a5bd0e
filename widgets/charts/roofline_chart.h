#pragma once

#include "core/tables/charts/roofline.h"
#include "widgets/charts/chart.h"

namespace nsx {

/// One dot a role, under the GPU's two peaks.
class RooflineChart : public Chart {
    Q_OBJECT

public:
    explicit RooflineChart(QWidget* parent = nullptr) : Chart(tr("Roofline"), parent) {}

    /// Without points it hides.
    void setRoofline(Roofline roofline);
    QString tooltipAt(QPointF point) const override;
    QSize sizeHint() const override { return {220, 200}; }

signals:
    void roleClicked(nsx::Role role);

protected:
    void build(QCustomPlot& plot) override;
    void clickAt(QPointF point) override;

private:
    const Roofline::Point* dotAt(QPointF point) const;

    Roofline m_roofline;
};

} // namespace nsx
