#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/findings/evidence/function_evidence.h"
#include "core/findings/evidence/host_finding.h"
#include "core/findings/fixes.h"
#include "core/findings/rules/rules.h"

namespace nsx {
namespace {

/// Gives each function that matters its finding. Returns their stacks.
StackSet addFunctionFindings(const Inquiry& inquiry, const StackProfile& unlabelled, Findings& findings) {
    const Run& run = inquiry.run();
    const double least = ratio(thresholds::kFindingPercent, inquiry.percent(inquiry.mean(1)));
    StackSet named(run.trace.stacks.size());
    for (const Culprit& culprit : findCulprits(run, unlabelled.charges(), least)) {
        const StackProfile::Portion portion(unlabelled, culprit.stacks);
        const HostWork work(inquiry, {[](FamilyId family) { return family == kNoFamily; }, &portion, &culprit.stacks});
        findings.push_back(describeHostWork(
            inquiry, work, {placeName(run, culprit), withoutFunction(run, culprit), kNoFamily, &culprit}));
        std::transform(named.begin(), named.end(), culprit.stacks.begin(), named.begin(), std::logical_or<>());
    }
    return named;
}

void doubtBesideGil(const Findings& findings, Finding& finding) {
    const auto dwarfsIt = [&](const Finding& other) {
        return other.kind == std::string_view("gil_contention") && other.percent > 2 * finding.percent;
    };
    if (std::any_of(findings.begin(), findings.end(), dwarfsIt))
        finding.addEvidence(
            "Threads that contend for the GIL also slow each other outside their waits, so this may go with that.");
}

} // namespace

void findHostBound(Inquiry& inquiry, Findings& findings) {
    const Run& run = inquiry.run();
    Groups<double> byFamily;
    StackProfile unlabelled(run);
    inquiry.forEachStall(Part::Host, [&](RankId, const Stall& stall, Span piece) {
        byFamily[run.blamedFamily(stall)] += inquiry.mean(double(piece.length()));
        if (run.blamedFamily(stall) == kNoFamily)
            unlabelled.add(stall.thread, piece, stall.isRelayed);
    });
    const size_t earlier = findings.size();
    const StackSet inFunctions = addFunctionFindings(inquiry, unlabelled, findings);
    const StackProfile::Portion portion(unlabelled, inFunctions);
    const bool hasFunctions = findings.size() > earlier;
    const double allUnlabelled = inquiry.mean(unlabelled.time());
    Groups<Charge> left;
    for (const auto& [stack, charge] : unlabelled.charges()) {
        if (!inFunctions[StackId(stack)])
            left[stack] = charge;
    }
    for (size_t i = earlier; i < findings.size(); ++i)
        byFamily[kNoFamily] -= findings[i].recoverable.value_or(0);
    const auto workIn = [&](const std::function<bool(FamilyId)>& hasFamily) {
        return HostWork(inquiry, {hasFamily, hasFunctions ? &portion : nullptr, &inFunctions, true});
    };
    const auto nameOf = [&](FamilyId family) {
        return family == kNoFamily && hasFunctions ? "other code without a range" : placeName(run, family);
    };

    Groups<bool> isNamed;
    std::vector<const Groups<double>::Entry*> rest;
    double restTime = 0;
    for (const auto* entry : byFamily.largest()) {
        const auto family = FamilyId(entry->key);
        if (inquiry.matters(entry->value)) {
            const HostSubject subject =
                family == kNoFamily && hasFunctions
                    ? HostSubject{.place = nameOf(family),
                                  .fix = Edit::scale("unlabelled", 1 - entry->value / allUnlabelled),
                                  .rest = &left}
                    : HostSubject{nameOf(family), withoutHostWork(inquiry.analysis(), family), family};
            findings.push_back(
                describeHostWork(inquiry, workIn([family](FamilyId f) { return f == family; }), subject));
            isNamed[family] = true;
        } else {
            rest.push_back(entry);
            restTime += entry->value;
        }
    }
    // Under PyTorch's ranges for each operator no single one reaches the bar, though together they may be most of a
    // step.
    if (inquiry.matters(restTime)) {
        const Groups<Charge> nothing;
        const QString place =
            fill("work spread over %1", counted(int64_t(rest.size()), isNamed.empty() ? "range" : "other range"));
        Finding finding = describeHostWork(
            inquiry, workIn([&](FamilyId family) { return !isNamed.find(family); }),
            {place, without(Part::Host), FamilyId(rest.front()->key), nullptr, hasFunctions ? &nothing : nullptr});
        Statements largest;
        for (size_t i = 0; i < std::min<size_t>(3, rest.size()); ++i)
            largest.emplace_back("%1 (%2 of it)", nameOf(FamilyId(rest[i]->key)),
                                 figure::shareOf(rest[i]->value, restTime));
        finding.addEvidence("The largest are %1.", Statement::list(largest));
        finding.advice =
            QStringList("Let the host run ahead of the GPU, so that these overlap with kernels: remove the "
                        "synchronizations before them.");
        findings.push_back(std::move(finding));
    }
    for (size_t i = earlier; i < findings.size(); ++i)
        doubtBesideGil(findings, findings[i]);
    if (findings.size() > earlier)
        inquiry.claim({Part::Host});
}

} // namespace nsx
