#include "core/findings/evidence/function_evidence.h"
#include "core/findings/evidence/stall_summary.h"
#include "core/findings/rules/rules.h"

namespace nsx {

void findLoadStall(Inquiry& inquiry, Findings& findings) {
    std::optional<StallCase> opened = openStallCase(inquiry, "load_stall", Part::Load);
    if (!opened)
        return;
    auto& [finding, focus, stalls] = *opened;
    const Run& run = inquiry.run();
    const QString calls = listed(stalls.callNames);
    const bool isGraph = stalls.callNames.value(0).contains("Instantiate");
    double compiling = 0;
    StackProfile stacks(run);
    focus.forEachStall(Part::Load, [&](RankId, const Stall& stall, Span piece) {
        stacks.add(stall.thread, piece, stall.isRelayed);
        if (!stall.isRelayed && piece.start < run.trace.threads[stall.thread].calls.start[stall.call])
            compiling += inquiry.mean(double(piece.length()));
    });
    const bool isCompiled = 2 * compiling > stalls.loss.total - stalls.relayed;
    const QString what = (isGraph      ? "Building CUDA graphs"
                          : isCompiled ? "Compiling GPU code"
                                       : "Loading GPU code") +
                         stalls.where(run);

    finding.title = what + " stops the GPU";
    finding.headline = {"%1 keeps the GPU idle for %2.", what, finding.cost.phrase()};
    finding.outlook = {"Doing it at start-up would take %1.", finding.improvement()};
    finding.evidence.push_back(stalls.describeCalls(focus));
    describeRelayed(inquiry.run(), stalls.relayed, stalls.loss.total, finding);
    if (isCompiled) {
        finding.addEvidence("%1 of that is host time that ends in such a call, as a just-in-time compiler's does.",
                            figure::shareOf(compiling, stalls.loss.total - stalls.relayed));
    }
    const Activity activity = describeFunctionsInside(stacks, finding);
    if (calls.contains("Launch"))
        finding.addEvidence("A launch of over 1 ms is CUDA loading that kernel on its first use.");
    if (!inquiry.analysis().isOfSteps)
        finding.advice << "This is usually start-up, and paid once. Capture after a warm-up, or analyse a later span "
                          "with `--window`.";
    else if (activity == Activity::Compiling)
        finding.advice << adviceOn(activity);
    else if (isGraph)
        finding.advice << "Build a graph for each batch size at start-up and keep it, padding batches to those sizes.";
    else
        finding.advice << "Warm up with every shape that will occur, so that nothing is compiled or loaded later. "
                          "`CUDA_MODULE_LOADING=EAGER` loads the rest at start-up.";
    findings.push_back(std::move(finding));
}

} // namespace nsx
