#include "widgets/panels/comparison_panel.h"

#include "core/base/format.h"
#include "core/compare/narrative.h"
#include "widgets/charts/waterfall_chart.h"
#include "widgets/panels/card.h"

namespace nsx {

ComparisonPanel::ComparisonPanel(QWidget* parent) : ComparisonPanel(new WaterfallChart, parent) {}

ComparisonPanel::ComparisonPanel(WaterfallChart* chart, QWidget* parent)
    : SidePanel(tr("From A to B, a step"), chart, parent), m_chart(chart) {
    setAccessibleName(tr("Comparison"));
    connect(m_chart, &WaterfallChart::eventsWanted, this, &ComparisonPanel::eventsWanted);
}

void ComparisonPanel::setComparison(const Comparison& comparison) {
    m_chart->setWaterfall(waterfallOf(comparison));
    clear();
    addNotes(tr("Is it a fair comparison?"), comparison.verdict.withoutCaveat(comparison.warnings));
    if (std::optional<Waterfall> shortfall = shortfallOf(comparison)) {
        addHeading(tr("From the ideal to B"));
        auto* chart = new WaterfallChart;
        chart->setAccessibleName(tr("From the ideal to B"));
        chart->setWaterfall(std::move(*shortfall));
        connect(chart, &WaterfallChart::eventsWanted, this, &ComparisonPanel::eventsWanted);
        connect(chart, &Chart::saveRequested, m_chart, &Chart::saveRequested);
        add(chart);
    }
    if (!comparison.reasons.empty())
        addCardHeading(reasonsHeading(comparison).translated());
    for (const Comparison::Reason& reason : comparison.reasons) {
        auto* card = new Card(reason.finding, formatChange(reason.time));
        connect(card, &Card::showRequested, this,
                [this, events = reason.finding.events] { emit eventsWanted(events); });
        connect(card, &Card::evidenceRequested, this, [this, lead = leadOf(reason)] { emit viewWanted(lead); });
        addCard(card);
    }
}

} // namespace nsx
