#pragma once

#include "core/compare/comparison.h"
#include "core/tables/leads.h"
#include "widgets/panels/side_panel.h"

namespace nsx {

class WaterfallChart;

/// The waterfall, and the cards that explain the difference.
class ComparisonPanel : public SidePanel {
    Q_OBJECT
public:
    explicit ComparisonPanel(QWidget* parent = nullptr);

    void setComparison(const Comparison& comparison);

signals:
    void eventsWanted(const nsx::EventFilter& events);
    void viewWanted(const nsx::Lead& lead);

private:
    ComparisonPanel(WaterfallChart* chart, QWidget* parent);

    WaterfallChart* m_chart;
};

} // namespace nsx
