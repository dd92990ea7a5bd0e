#include "core/report/summary_sections.h"

#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/report/pictures.h"

namespace nsx {
namespace {

void addFindings(Document& document, const Explanation& explanation) {
    document.heading(2, "What to do next");
    int number = 0;
    for (const Finding& finding : explanation.findings) {
        const QString gain = finding.recoverable ? fill(" (up to %1)", formatPercent(finding.percent)) : QString();
        document.heading(3, finding.title + gain);
        ++number;
        // The first one's sentences are the verdict.
        if (number > 1 && finding.recoverable)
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

} // namespace

void addVerdict(Document& document, const Verdict& verdict) {
    document.quote(verdict.headline, verdict.outlook);
    if (!verdict.context.isEmpty())
        document.quote({}, verdict.context);
}

void addSummarySections(Document& document, const Explanation& explanation) {
    const QStringList& warnings = explanation.warnings;
    document.heading(2, "Warnings");
    if (warnings.isEmpty())
        document.paragraph("None.");
    document.bullets(warnings);
    addFindings(document, explanation);
}

} // namespace nsx
