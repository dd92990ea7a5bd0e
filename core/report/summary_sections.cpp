#include "core/report/summary_sections.h"

#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/report/outlooks.h"
#include "core/report/pictures.h"

namespace nsx {
namespace {

void addFindings(Document& document, const Explanation& explanation) {
    document.heading(2, "What to do next");
    addPlan(document, explanation);
    int number = 0;
    for (const Finding& finding : explanation.findings) {
        const QString gain =
            finding.recoverable ? fill(" (%1 of the time)", formatPercent(finding.percent)) : QString();
        document.heading(3, finding.title + gain);
        ++number;
        const bool isTheVerdict = number == 1 && finding.headline.text() == explanation.verdict.headline;
        if (!isTheVerdict && finding.kind != std::string_view("gpu_bound"))
            document.paragraph(finding.summary());
        if (number == 1)
            document.picture([&] { return findingPicture(explanation.analysis, finding); });
        document.bullets(textsOf(finding.evidence));
        document.paragraph(finding.advice.join(' '), "Try:");
    }
    if (explanation.findings.empty())
        document.paragraph(
            fill("No loss with a known cause reaches %1% of the time.", formatCount(thresholds::kFindingPercent)));
    if (!explanation.ruledOut.isEmpty())
        document.paragraph(explanation.ruledOut, "Ruled out:");
}

void addOpportunities(Document& document, const Opportunities& opportunities) {
    if (!opportunities.empty())
        document.heading(2, "Opportunities: work that could be cheaper");
    for (const Opportunity& opportunity : opportunities) {
        document.heading(3, opportunity.title + fill(" (up to %1)", formatPercent(opportunity.percent)));
        document.paragraph(opportunity.summary());
        document.bullets(textsOf(opportunity.evidence));
        document.paragraph(opportunity.advice.join(' '), "Try:");
    }
}

} // namespace

void addSummarySections(Document& document, const Explanation& explanation) {
    const QStringList warnings = explanation.verdict.withoutCaveat(explanation.warnings);
    document.heading(2, "Warnings");
    if (warnings.isEmpty())
        document.paragraph(explanation.warnings.isEmpty() ? "None." : "Only the one above.");
    document.bullets(warnings);
    addFindings(document, explanation);
    addOpportunities(document, explanation.opportunities);
}

} // namespace nsx
