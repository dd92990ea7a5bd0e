#include "widgets/panels/explanation_panel.h"

#include "core/base/format.h"
#include "widgets/charts/budget_chart.h"
#include "widgets/panels/card.h"

namespace nsx {

ExplanationPanel::ExplanationPanel(QWidget* parent) : ExplanationPanel(new BudgetChart, parent) {}

ExplanationPanel::ExplanationPanel(BudgetChart* chart, QWidget* parent)
    : SidePanel(tr("Where the time goes"), chart, parent), m_chart(chart) {
    setAccessibleName(tr("Explanation"));
    connect(m_chart, &BudgetChart::partClicked, this, [this](size_t bar, Part part) {
        emit eventsWanted({.by = EventFilter::Category, .part = part, .rank = RankId(bar)});
    });
}

void ExplanationPanel::addCard(const Finding& finding) {
    auto* card =
        new Card(finding, finding.recoverable ? tr("up to %1").arg(formatPercent(finding.percent)) : QString());
    connect(card, &Card::showRequested, this, [this, finding] { emit findingWanted(finding); });
    add(card);
}

void ExplanationPanel::setExplanation(const Explanation& explanation) {
    m_chart->setBudgets(explanation.analysis);

    clear();
    if (!explanation.findings.empty())
        addHeading(tr("What to do next"));
    for (const Finding& finding : explanation.findings)
        addCard(finding);
    if (!explanation.opportunities.empty())
        addHeading(tr("Work that could be cheaper"));
    for (Finding opportunity : explanation.opportunities) {
        // The verdict has room for the figures of only one.
        opportunity.evidence.insert(opportunity.evidence.begin(), {opportunity.headline, opportunity.outlook});
        addCard(opportunity);
    }
    if (!explanation.ruledOut.isEmpty())
        addNotes(tr("Ruled out"), {capitalized(explanation.ruledOut)});
    addNotes(tr("What this capture cannot show"), explanation.warnings);
}

} // namespace nsx
