#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/findings/evidence/stall_summary.h"
#include "core/findings/fixes.h"
#include "core/findings/rules/rules.h"

namespace nsx {

void findSyncStall(Inquiry& inquiry, Findings& findings) {
    std::optional<StallCase> opened = openStallCase(inquiry, "sync_stall", Part::Sync);
    if (!opened)
        return;
    auto& [finding, focus, stalls] = *opened;
    const Run& run = inquiry.run();
    const bool isOnceAStep = stalls.calls < thresholds::kOneSyncAStep * focus.stepsARank();

    const bool isInOneRange = 2 * stalls.familyTime > stalls.loss.total;
    inquiry.predictFix(finding,
                       {isOnceAStep ? Edit{Edit::Overlap}
                                    : withoutSyncs(inquiry.analysis(), isInOneRange ? stalls.family : kNoFamily)});
    finding.addEvidence("%1 to %2. After each the queue is empty, and the GPU idles for %3 until it refills.",
                        focus.countAStep(stalls.calls, "call"), listed(stalls.callNames),
                        figure::Time{ratio(stalls.loss.total, stalls.calls)});
    if (stalls.family != kNoFamily && stalls.familyCalls < stalls.calls)
        finding.addEvidence("%1 of that time follows the calls%2.",
                            figure::shareOf(stalls.familyTime, stalls.loss.total), stalls.where(run));
    const QString where = locateCalls(run, stalls, finding);
    finding.title =
        isOnceAStep ? "The GPU drains at the end of each step" : "Synchronizing" + where + " drains the GPU";
    finding.headline = {"Synchronizing%1 leaves the GPU idle for %2.", where, finding.cost.phrase()};
    finding.outlook = {"Keeping its queue full would take %1.", finding.improvement()};
    describeOperator(run.trace, stalls.operators, "follows calls by", finding);
    if (isOnceAStep) {
        finding.advice << fill("One a step is the fetch of %1, which has to stay. Launch the next step first, and wait "
                               "on an event for this one's result.",
                               inquiry.isTraining()                 ? "the loss"
                               : focus.budget()[Part::Sampling] > 0 ? "the sampled tokens"
                                                                    : "its result");
        inquiry.adviseForEngine(finding, "overlap");
    } else {
        finding.advice << fill(
            "Look%1 for what reads a GPU value on the host: `.item()`, `.cpu()`, `.tolist()` or an `if` on a tensor. "
            "Keep the value on the GPU, and read it once a step.",
            where);
    }
    findings.push_back(std::move(finding));
}

} // namespace nsx
