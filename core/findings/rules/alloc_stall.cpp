#include "core/findings/evidence/stall_summary.h"
#include "core/findings/rules/rules.h"

namespace nsx {

void findAllocStall(Inquiry& inquiry, Findings& findings) {
    std::optional<StallCase> opened = openStallCase(inquiry, "alloc_stall", Part::Alloc);
    if (!opened)
        return;
    auto& [finding, focus, stalls] = *opened;
    const Run& run = inquiry.run();
    const QString calls = listed(stalls.callNames);

    finding.evidence.push_back(stalls.describeCalls(focus));
    const QString where = locateCalls(run, stalls, finding);
    finding.title = "Allocating memory" + where + " stops the GPU";
    finding.headline = {"Allocating memory%1 keeps the GPU idle for %2.", where, finding.cost.phrase()};
    finding.outlook = {"Reusing that memory would take %1.", finding.improvement()};
    describeOperator(run.trace, stalls.operators, "is in calls by", finding);
    describeRelayed(inquiry.run(), stalls.relayed, stalls.loss.total, finding);
    if (calls.contains("Host"))
        finding.advice << "Pinning host memory is slow: pin one buffer at start-up and reuse it.";
    else if (calls.contains("Free"))
        finding.advice
            << "Allocate the buffer once and keep it; a free also waits for the GPU. Under PyTorch, look for "
               "`torch.cuda.empty_cache()`, or for memory so full that the allocator must flush its cache.";
    else
        finding.advice << "Memory is still growing. Allocate the largest buffers at start-up; under PyTorch, "
                          "`PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True` makes growing cheaper.";
    findings.push_back(std::move(finding));
}

} // namespace nsx
