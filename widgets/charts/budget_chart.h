#pragma once

#include "core/analysis/analysis.h"
#include "core/tables/charts/budget_bar.h"
#include "widgets/charts/chart.h"

namespace nsx {

/// One stacked bar a rank or a run, over a legend.
class BudgetChart : public Chart {
    Q_OBJECT
public:
    explicit BudgetChart(QWidget* parent = nullptr);

    /// Each fills the width.
    void setBudgets(const Analysis& analysis);
    /// On one scale, with their times.
    void setSteps(std::vector<BudgetBar> bars);
    QString tooltipAt(QPointF point) const override;

signals:
    /// The largest part of the band that was clicked.
    void partClicked(size_t bar, nsx::Part part);

protected:
    void build(QCustomPlot& plot) override;
    void clickAt(QPointF point) override;

private:
    /// In percent of the plot's width.
    Bands lengthsOf(const BudgetBar& bar) const;
    std::optional<std::pair<size_t, Band>> bandAt(QPointF point) const;

    std::vector<BudgetBar> m_bars;
    std::optional<double> m_longest; ///< Where the bars share a scale.
};

} // namespace nsx
