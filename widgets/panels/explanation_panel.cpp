#include "widgets/panels/explanation_panel.h"

#include "core/analysis/replay/replay.h"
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

void ExplanationPanel::addPlan(const Explanation& explanation) {
    if (const Replay& replay = *explanation.analysis.replay; !replay.isSound() && !explanation.findings.empty())
        return addNotes(tr("No step is predicted"), {replay.refusal.translated()});
    QStringList lines;
    for (const PlannedFix& fix : explanation.plan)
        lines << QString("%1. %2 → %3")
                     .arg(QString::number(lines.size() + 1), fix.title, formatDuration(fix.after.step.value_or(0)));
    if (lines.size() > 1)
        addNotes(tr("The plan: the step after each fix"), lines);
}

void ExplanationPanel::addCard(const Finding& finding, const QString& gain) {
    auto* card = new Card(finding, finding.recoverable ? gain.arg(formatPercent(finding.percent)) : QString());
    connect(card, &Card::showRequested, this, [this, finding] { emit findingWanted(finding); });
    add(card);
}

void ExplanationPanel::setExplanation(const Explanation& explanation) {
    m_chart->setBudgets(explanation.analysis);

    clear();
    addPlan(explanation);
    if (!explanation.findings.empty())
        addHeading(tr("What to do next"));
    for (Finding finding : explanation.findings) {
        // The first one's outlook is the verdict's.
        if (finding.recoverable && finding.title != explanation.findings.front().title)
            finding.evidence.push_back(finding.outlook);
        addCard(finding, tr("%1 lost"));
    }
    if (!explanation.opportunities.empty())
        addHeading(tr("Work that could be cheaper"));
    for (Finding opportunity : explanation.opportunities) {
        // The verdict has room for the figures of only one.
        opportunity.evidence.insert(opportunity.evidence.begin(), {opportunity.headline, opportunity.outlook});
        addCard(opportunity, tr("up to %1"));
    }
    if (!explanation.ruledOut.isEmpty())
        addNotes(tr("Ruled out"), {capitalized(explanation.ruledOut)});
    addNotes(tr("What this capture cannot show"), explanation.verdict.withoutCaveat(explanation.warnings));
}

} // namespace nsx
