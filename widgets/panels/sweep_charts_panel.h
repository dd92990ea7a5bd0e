#pragma once

#include "core/compare/sweep/sweep.h"

#include <QSplitter>

class QLabel;

namespace nsx {

class BudgetChart;
class PlotChart;

/// A sweep's three charts, side by side. One with nothing to show leaves its room to the others.
class SweepChartsPanel : public QSplitter {
    Q_OBJECT
public:
    explicit SweepChartsPanel(QWidget* parent = nullptr);

    void setSweep(const Sweep& sweep);

signals:
    void rowClicked(size_t row);

private:
    /// Returns the label for its title.
    QLabel* addTitled(QWidget* content);

    BudgetChart* m_budgets;
    std::array<std::pair<PlotChart*, QLabel*>, 2> m_plots;
};

} // namespace nsx
