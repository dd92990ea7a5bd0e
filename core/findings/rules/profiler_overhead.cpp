#include "core/findings/evidence/stall_summary.h"
#include "core/findings/rules/rules.h"

namespace nsx {

void findProfilerOverhead(Inquiry& inquiry, Findings& findings) {
    std::optional<StallCase> opened = openStallCase(inquiry, "profiler_overhead", Part::Profiler);
    if (!opened)
        return;
    auto& [finding, focus, stalls] = *opened;
    finding.title = "The profiler itself stops the GPU";
    finding.headline = {"The profiler's own work keeps the GPU idle for %1.", finding.cost.phrase()};
    finding.outlook = {"Running without it would take %1.", finding.improvement()};
    finding.addEvidence("The launching thread is held in %1. The program is not at fault.", listed(stalls.callNames));
    describeRelayed(inquiry.run(), stalls.relayed, stalls.loss.total, finding);
    finding.advice << inquiry.run().trace.remedy(Missing::UndisturbedRun).english();
    findings.push_back(std::move(finding));
}

} // namespace nsx
