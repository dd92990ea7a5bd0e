#pragma once

#include "core/tables/table.h"
#include "widgets/charts/chart.h"

namespace nsx {

/// Tensor against DRAM activity: one dot a row of the roofline table, sized by its time.
class ActivityChart : public Chart {
    Q_OBJECT
public:
    explicit ActivityChart(QWidget* parent = nullptr) : Chart(tr("Tensor against DRAM activity"), parent) {}

    /// A table without rows hides the chart.
    void setTable(Table table);
    QString tooltipAt(QPointF point) const override;

signals:
    void kernelClicked(const nsx::EventFilter& events);

protected:
    void build(QCustomPlot& plot) override;
    void clickAt(QPointF point) override;

private:
    QPointF pointOf(const TableRow& row) const;
    const TableRow* rowAt(QPointF point) const;

    Table m_table;
};

} // namespace nsx
