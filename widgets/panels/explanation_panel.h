#pragma once

#include "core/analysis/event_filter.h"
#include "core/findings/explanation.h"
#include "core/tables/leads.h"
#include "widgets/panels/side_panel.h"

namespace nsx {

class BudgetChart;

/// One run's budget by rank, its findings, and the limits of its capture.
class ExplanationPanel : public SidePanel {
    Q_OBJECT
public:
    explicit ExplanationPanel(QWidget* parent = nullptr);

    void setExplanation(const Explanation& explanation);

signals:
    void eventsWanted(const nsx::EventFilter& events);
    void findingWanted(const nsx::Finding& finding);
    void viewWanted(const nsx::Lead& lead);
    void fixWanted(const nsx::Edits& edits);

private:
    ExplanationPanel(BudgetChart* chart, QWidget* parent);
    void addPlan(const Explanation& explanation);
    /// `gain` has %1 for the finding's share of the time.
    void addFinding(const Finding& finding, const Analysis& analysis, const QString& gain);

    BudgetChart* m_chart;
};

} // namespace nsx
