#include "widgets/panels/explanation_panel.h"

#include "widgets/charts/budget_chart.h"

namespace nsx {

ExplanationPanel::ExplanationPanel(QWidget* parent) : ExplanationPanel(new BudgetChart, parent) {}

ExplanationPanel::ExplanationPanel(BudgetChart* chart, QWidget* parent)
    : SidePanel(tr("Where the time goes"), chart, parent), m_chart(chart) {
    setAccessibleName(tr("Explanation"));
    connect(m_chart, &BudgetChart::partClicked, this, [this](size_t bar, Part part) {
        emit eventsWanted({.by = EventFilter::Category, .part = part, .rank = Index(bar)});
    });
}

void ExplanationPanel::setExplanation(const Explanation& explanation) {
    const Analysis& analysis = explanation.analysis;
    std::vector<BudgetChart::Bar> bars;
    for (Index rank = 0; rank < analysis.budgets.size(); ++rank)
        bars.push_back({tr("rank %1").arg(analysis.trace().devices[rank].number), analysis.budgets[rank]});
    m_chart->setBars(std::move(bars));

    clear();
    addNotes(tr("What this capture cannot show"), explanation.warnings);
}

} // namespace nsx
