#include "core/findings/plan.h"

#include "core/analysis/analysis.h"
#include "core/analysis/replay/replay.h"
#include "core/base/parallel.h"
#include "core/findings/fixes.h"

namespace nsx {
namespace {

struct Candidate {
    PlannedFix fix;
    bool isFound = true; ///< Otherwise it is listed only where it wins as much as a finding must.
};

void offer(std::vector<Candidate>& candidates, const Candidate& candidate) {
    // Each round tries all that are left.
    constexpr size_t kMostFixes = 10;
    const auto isSame = [&](const Candidate& other) { return other.fix.edits == candidate.fix.edits; };
    if (!candidate.fix.edits.empty() && candidates.size() < kMostFixes &&
        std::none_of(candidates.begin(), candidates.end(), isSame))
        candidates.push_back(candidate);
}

std::vector<Candidate> listCandidates(const Analysis& analysis, const Findings& findings,
                                      const Opportunities& opportunities) {
    std::vector<Candidate> candidates;
    const auto offerOwn = [&](const Finding& finding, bool isBound) {
        if (!finding.recoverable)
            return;
        const bool isOfMain = finding.cost.kind == analysis.classes.front().kind;
        offer(candidates,
              {{finding.title, finding.fix.edits, isBound, isOfMain ? finding.fix : Prediction()}, isOfMain});
    };
    for (const Finding& finding : findings)
        offerOwn(finding, false);
    for (const Opportunity& opportunity : opportunities)
        offerOwn(opportunity, true);
    const bool hasFound = !candidates.empty();
    for (const CriticalPath::Entry& entry : analysis.replay->path.entries) {
        if (entry.part == Part::Host && entry.family != kNoFamily &&
            percentOf(entry.time, analysis.classes.front().mean) >= thresholds::kFindingPercent) {
            const QString range = named(analysis.run->traits.families().text(entry.family));
            offer(candidates, {{"The steps wait for " + range, {withoutHostWork(analysis, entry.family)}}, false});
        }
    }
    if (hasFound) {
        offer(candidates, {{"Launching becomes the limit: use a CUDA graph", {{Edit::Graphs}}}, false});
        offer(candidates, {{"The GPU drains between steps: launch the next one first", {{Edit::Overlap}}}, false});
    }
    return candidates;
}

} // namespace

Plan planOf(const Analysis& analysis, const Findings& findings, const Opportunities& opportunities) {
    Plan plan;
    if (!analysis.replay->isSound())
        return plan;
    std::vector<Candidate> left = listCandidates(analysis, findings, opportunities);
    Edits done;
    double step = analysis.classes.front().mean;
    size_t useful = 0;
    while (!left.empty()) {
        // A finding's own fix goes first, so that the verdict and the plan begin alike.
        const bool onlyFound =
            plan.empty() && std::any_of(left.begin(), left.end(), [](const Candidate& one) { return one.isFound; });
        parallelFor(left.size(), [&](size_t i) {
            PlannedFix& fix = left[i].fix;
            Edits edits = done;
            edits.insert(edits.end(), fix.edits.begin(), fix.edits.end());
            if ((!plan.empty() || !fix.after.step) && (left[i].isFound || !onlyFound))
                fix.after = predict(analysis, edits);
        });
        const auto stepAfter = [&](const Candidate& one) {
            const double after = one.fix.after.step.value_or(step);
            return one.isFound || percentOf(step - after, step) >= thresholds::kFindingPercent
                       ? after
                       : std::numeric_limits<double>::infinity();
        };
        const auto best =
            std::min_element(left.begin(), left.end(), [&](auto& a, auto& b) { return stepAfter(a) < stepAfter(b); });
        const double after = stepAfter(*best);
        if (std::isinf(after))
            break;
        // A fix that wins nothing stays only where a later one needs it, as when two limits are equal.
        if (percentOf(step - after, step) >= thresholds::kSmallestGainPercent)
            useful = plan.size() + 1;
        best->fix.after.step = step = std::min(step, after);
        done.insert(done.end(), best->fix.edits.begin(), best->fix.edits.end());
        plan.push_back(std::move(best->fix));
        left.erase(best);
    }
    plan.resize(useful);
    return plan;
}

} // namespace nsx
