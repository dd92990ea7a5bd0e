#pragma once

#include "core/analysis/comm/lateness.h"
#include "widgets/charts/chart.h"

namespace nsx {

/// Ranks against steps: the redder, the later.
class LatenessChart : public Chart {
    Q_OBJECT
public:
    explicit LatenessChart(QWidget* parent = nullptr) : Chart(tr("Lateness by rank and step"), parent) {}

    void setMap(LatenessMap map);
    QString tooltipAt(QPointF point) const override;

signals:
    void spanClicked(nsx::Span span);

protected:
    void build(QCustomPlot& plot) override;
    void clickAt(QPointF point) override;

private:
    /// The rank's row and the column.
    std::optional<std::pair<size_t, size_t>> cellAt(QPointF point) const;

    LatenessMap m_map;
};

} // namespace nsx
