#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/findings/rules/rules.h"

namespace nsx {

void findLaunchBound(Inquiry& inquiry, Findings& findings) {
    if (!inquiry.matters(inquiry.lossTo({Part::Launch}).total))
        return;
    const Loss loss = inquiry.lossTo({Part::Launch, Part::Queued});
    inquiry.claim({Part::Launch, Part::Queued});

    // One rank stands for all, since they run the same program.
    const RankId rank = inquiry.ranks().front();
    const Operations& ops = inquiry.run().trace.devices[rank].ops;
    Durations eager;
    ops.forEachIn(inquiry.spans(rank), [&](EventId op) {
        if (ops.kind[op] == OpKind::Kernel)
            eager.add(ops.workTime(op));
    });
    const auto launches = double(eager.totals().count);

    Finding finding = inquiry.open("launch_bound", loss);
    const bool usesGraphs = inquiry.graphShare() > thresholds::kGraphedShare &&
                            (!finding.cost.kind || finding.cost.kind == inquiry.analysis().classes.front().kind);
    finding.title = "The host cannot launch kernels fast enough";
    finding.headline = {"Launch-bound: the GPU waits for the host's next launch for %1.", finding.cost.phrase()};
    finding.outlook = {"%1 would take %2.", usesGraphs ? "Launching ahead of the GPU" : "Replaying it as a CUDA graph",
                       finding.cost.improvement()};
    if (launches > 0) {
        finding.addEvidence("%1, each launched on its own; the median one runs for %2.",
                            inquiry.countAStep(launches, "kernel"), figure::Time{eager.median()});
    }
    if (usesGraphs) {
        finding.addEvidence("%1 of the kernel time already runs inside CUDA graphs: the loss is in launching the "
                            "graphs, and in the kernels between them.",
                            figure::Share{100 * inquiry.graphShare()});
        finding.advice << "Move what still runs eagerly (sampling, preparing inputs) into the graph, and launch the "
                          "next step before this one has ended.";
        inquiry.adviseForEngine(finding, "overlap");
    } else {
        finding.addEvidence("The GPU finishes each before the next arrives, and stands still for %1 a kernel.",
                            figure::Time{ratio(loss.total, launches)});
        finding.advice << (finding.cost.kind == StepClass::Prefill
                               ? "Prefills vary in shape, so capture them piecewise, or batch more tokens into each."
                               : "Capture the step as a CUDA graph, so that one launch replays all its kernels.");
        inquiry.adviseForEngine(finding, "graphs");
        finding.advice << "Failing that, fuse small kernels (`torch.compile`) or raise the batch size: more work a "
                          "kernel costs no more launches.";
    }
    if (inquiry.matters(inquiry.transferBehindHost())) {
        finding.addEvidence("This includes %1 of communication that ran before the next kernel had been launched: "
                            "a faster link would win nothing there.",
                            inquiry.timeAStep(inquiry.transferBehindHost()));
    }
    finding.addEvidence("Tracing adds a few microseconds to each launch, so an unprofiled run loses somewhat less.");
    findings.push_back(std::move(finding));
}

} // namespace nsx
