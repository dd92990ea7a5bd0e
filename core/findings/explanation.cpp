#include "core/findings/explanation.h"

#include "core/base/parallel.h"
#include "core/findings/opportunities/survey.h"
#include "core/findings/ruled_out.h"
#include "core/findings/rules/rules.h"
#include "core/findings/warnings.h"

namespace nsx {
namespace {

bool gainsMore(const Finding& a, const Finding& b) {
    return a.percent > b.percent;
}

Findings diagnose(const Analysis& analysis) {
    Findings findings;
    Inquiry inquiry(analysis);
    for (Rule* rule : rules()) {
        std::vector<Part> open;
        std::copy_if(kParts.begin(), kParts.end(), std::back_inserter(open),
                     [&](Part part) { return !inquiry.isClaimed(part); });
        const size_t known = findings.size();
        rule(inquiry, findings);
        for (Finding& found : std::span(findings).subspan(known))
            std::copy_if(open.begin(), open.end(), std::back_inserter(found.causes),
                         [&](Part part) { return inquiry.isClaimed(part); });
    }
    std::stable_sort(findings.begin(), findings.end(), gainsMore);
    return findings;
}

Opportunities findOpportunities(const Analysis& analysis) {
    Opportunities opportunities;
    Survey survey(analysis);
    for (OpportunityRule* rule : opportunityRules())
        rule(survey, opportunities);
    std::stable_sort(opportunities.begin(), opportunities.end(), gainsMore);
    return opportunities;
}

/// A GPU that is busy with needless work is not all clear.
void withdrawAllClear(Finding& gpuBound, bool isAlone, const Opportunity& best) {
    if (isAlone)
        gpuBound.title = "The GPU is the limit, and its work could be cheaper";
    if (best.severity() == Severity::High)
        gpuBound.advice = QStringList("Start with the opportunities below.");
}

/// The largest loss is not always the one whose fix wins most.
void pointToBetterFix(Explanation& explanation) {
    if (explanation.plan.empty() || explanation.findings.empty() || explanation.plan.front().isBound)
        return;
    const Prediction& first = explanation.findings.front().fix;
    const PlannedFix& best = explanation.plan.front();
    if (first.step && best.after.step && first.kind == best.after.kind && explanation.findings.front().recoverable &&
        percentOf(*first.step - *best.after.step, first.before) >= thresholds::kFindingPercent)
        explanation.verdict.outlook += fill(" Another fix wins more, and takes it to about %1: see \"%2\".",
                                            formatDuration(*best.after.step), best.title);
}

} // namespace

ExplanationPtr explain(const RunPtr& run, const WindowChoice& choice) {
    return explain(outlineOf(run, choice));
}

ExplanationPtr explain(Analysis outline) {
    auto explanation = std::make_shared<Explanation>();
    const Analysis& analysis = explanation->analysis = analyse(std::move(outline));
    Findings& findings = explanation->findings;
    Opportunities& opportunities = explanation->opportunities;
    const bool hasTime = analysis.total.total() > 0;
    parallelRun({[&] { opportunities = hasTime ? findOpportunities(analysis) : Opportunities(); },
                 [&] {
                     findings = hasTime ? diagnose(analysis) : Findings();
                     explanation->warnings = captureWarnings(analysis);
                 }});
    if (!opportunities.empty() && !findings.empty() && findings.back().kind == std::string_view("gpu_bound"))
        withdrawAllClear(findings.back(), findings.size() == 1, opportunities.front());
    explanation->plan = planOf(analysis, findings, opportunities);
    explanation->verdict = verdictOn(analysis, findings, opportunities);
    explanation->verdict.setCaveat(doubtThatOneRun(analysis.trace()), explanation->warnings);
    pointToBetterFix(*explanation);
    explanation->ruledOut = ruledOut(analysis, findings);
    return explanation;
}

} // namespace nsx
