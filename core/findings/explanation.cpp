#include "core/findings/explanation.h"

#include "core/findings/rules/rules.h"
#include "core/findings/warnings.h"

namespace nsx {
namespace {

Findings diagnose(const Analysis& analysis) {
    Findings findings;
    if (analysis.total.total() == 0)
        return findings;
    Inquiry inquiry(analysis);
    for (Rule* rule : rules())
        rule(inquiry, findings);
    std::stable_sort(findings.begin(), findings.end(),
                     [](const Finding& a, const Finding& b) { return a.percent > b.percent; });
    return findings;
}

} // namespace

ExplanationPtr explain(const RunPtr& run, const WindowChoice& choice) {
    auto explanation = std::make_shared<Explanation>();
    const Analysis& analysis = explanation->analysis = analyse(run, choice);
    explanation->findings = diagnose(analysis);
    explanation->verdict = verdictOn(analysis, explanation->findings);
    explanation->ruledOut = ruledOut(analysis);
    explanation->warnings = captureWarnings(analysis);
    return explanation;
}

} // namespace nsx
