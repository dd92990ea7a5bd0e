#pragma once

#include "core/analysis/analysis.h"
#include "widgets/charts/chart.h"

namespace nsx {

/// One stacked bar a rank, over a legend.
class BudgetChart : public Chart {
    Q_OBJECT
public:
    explicit BudgetChart(QWidget* parent = nullptr);

    void setBudgets(const Analysis& analysis);
    QString tooltipAt(QPointF point) const override;

signals:
    /// The largest part of the band that was clicked.
    void partClicked(size_t bar, nsx::Part part);

protected:
    void build(QCustomPlot& plot) override;
    void clickAt(QPointF point) override;

private:
    struct Bar {
        QString label;
        Budget budget;
    };
    std::optional<std::pair<size_t, Band>> bandAt(QPointF point) const;

    std::vector<Bar> m_bars;
};

} // namespace nsx
