#include "widgets/panels/explanation_panel.h"

#include "core/analysis/replay/replay.h"
#include "core/base/format.h"
#include "widgets/base/labels.h"
#include "widgets/charts/budget_chart.h"
#include "widgets/panels/card.h"
#include <QGridLayout>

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
    if (explanation.plan.size() < 2)
        return;
    addHeading(tr("The plan: the step after each fix"));
    auto* plan = new QWidget;
    auto* grid = new QGridLayout(plan);
    grid->setContentsMargins({});
    grid->setColumnStretch(1, 1);
    for (int row = 0; const PlannedFix& fix : explanation.plan) {
        const auto put = [&](QLabel* label, const QString& text, int column, Qt::Alignment side) {
            label->setText(text);
            label->setAlignment(Qt::AlignTop | side);
            grid->addWidget(label, row, column);
        };
        put(muted(plainLabel()), QString::number(row + 1) + '.', 0, Qt::AlignLeft);
        put(muted(proseLabel()), proseHtml(fix.title), 1, Qt::AlignLeft);
        put(plainLabel(1, QFont::DemiBold), formatDuration(fix.after.step.value_or(0)), 2, Qt::AlignRight);
        ++row;
    }
    add(plan);
}

void ExplanationPanel::addFinding(const Finding& finding, const Analysis& analysis, const QString& gain) {
    auto* card = new Card(finding, finding.recoverable ? gain.arg(formatPercent(finding.percent)) : QString());
    connect(card, &Card::showRequested, this, [this, finding] { emit findingWanted(finding); });
    connect(card, &Card::evidenceRequested, this, [this, lead = leadOf(finding, analysis)] { emit viewWanted(lead); });
    connect(card, &Card::fixRequested, this, [this, edits = finding.fix.edits] { emit fixWanted(edits); });
    addCard(card);
}

void ExplanationPanel::setExplanation(const Explanation& explanation) {
    m_chart->setBudgets(explanation.analysis);

    clear();
    if (!explanation.findings.empty())
        addCardHeading(tr("What to do next"));
    for (Finding finding : explanation.findings) {
        // The first one's outlook is the verdict's.
        if (finding.recoverable && finding.title != explanation.findings.front().title)
            finding.evidence.push_back(finding.outlook);
        addFinding(finding, explanation.analysis, tr("%1 lost"));
    }
    addPlan(explanation);
    if (!explanation.opportunities.empty())
        addHeading(tr("Work that could be cheaper"));
    for (Finding opportunity : explanation.opportunities) {
        // The verdict has room for the figures of only one.
        opportunity.evidence.insert(opportunity.evidence.begin(), {opportunity.headline, opportunity.outlook});
        addFinding(opportunity, explanation.analysis, tr("up to %1"));
    }
    if (!explanation.ruledOut.isEmpty())
        addNotes(tr("Ruled out"), {capitalized(explanation.ruledOut)});
    addNotes(tr("What this capture cannot show"), explanation.verdict.withoutCaveat(explanation.warnings));
}

} // namespace nsx
