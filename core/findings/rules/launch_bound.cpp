#include "core/analysis/names/short_names.h"
#include "core/analysis/stats/grouped_sums.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/findings/rules/rules.h"

namespace nsx {
namespace {

/// False, with nothing said, unless slow launches of graphs hold most of the loss.
bool describeSlowReplays(const Inquiry& focus, Finding& finding) {
    const Trace& trace = focus.run().trace;
    double idle = 0;
    Durations calls;
    NameId name;
    focus.forEachStall(Part::Launch, [&](RankId, const Stall& stall, Span piece) {
        if (stall.call == kNone)
            return;
        idle += double(piece.length());
        calls.add(trace.threads[stall.thread].calls.duration(stall.call));
        name = trace.threads[stall.thread].calls.name[stall.call];
    });
    const auto all = double(focus.budget()[Part::Launch] + focus.budget()[Part::Queued]);
    if (2 * idle <= all)
        return false;
    const figure::Name call = {toQString(plainCallName(trace.names[name]))};
    finding.title = "Launching the CUDA graph is slow";
    finding.headline = {"Launch-bound: the GPU waits for %1 and other launches for %2.", call, finding.cost.phrase()};
    focus.predictFix(finding, {{Edit::Overlap}});
    finding.outlook = {"Launching ahead of the GPU would take %1.", finding.improvement()};
    finding.addEvidence("%1 of that is inside %2, which takes %3 a call.", figure::shareOf(idle, all), call,
                        figure::Time{calls.median()});
    finding.addEvidence("Tracing a graph's kernels makes its launch slower.");
    finding.advice
        << "Launch the next step while this one runs, which hides the call. It grows with the graph's nodes, "
           "so fusing kernels shortens it.";
    focus.adviseForEngine(finding, "overlap");
    return true;
}

void describeLaunches(const Inquiry& focus, Finding& finding) {
    // One rank stands for all, since they run the same program.
    const RankId rank = focus.ranks().front();
    const Operations& ops = focus.run().trace.devices[rank].ops;
    DurationBatches times;
    ops.forEachIn(focus.spans(rank), [&](EventId op) {
        if (ops.kind[op] == OpKind::Kernel)
            times.add(ops.workTime(op));
    });
    const Durations eager = times.take();
    const auto launches = double(eager.totals().count);
    const Analysis& analysis = focus.analysis();
    const bool usesGraphs = graphShare(analysis, finding.cost.kind ? analysis.classOf(*finding.cost.kind) : nullptr) >
                            thresholds::kGraphedShare;
    const bool isPrefill = finding.cost.kind == StepClass::Prefill || finding.cost.kind == StepClass::Mixed;

    finding.title = "The host cannot launch kernels fast enough";
    finding.headline = {"Launch-bound: the GPU waits for the host's next launch for %1.", finding.cost.phrase()};
    focus.predictFix(finding, usesGraphs ? Edits{{Edit::Graphs}, {Edit::Overlap}} : Edits{{Edit::Graphs}});
    finding.outlook = {"%1 would take %2.", usesGraphs ? "Launching ahead of the GPU" : "Replaying it as a CUDA graph",
                       finding.improvement()};
    if (launches > 0) {
        finding.addEvidence("%1, each launched on its own; the median one runs for %2.",
                            focus.countAStep(launches, "kernel"), figure::Time{eager.median()});
    }
    if (usesGraphs) {
        finding.addEvidence("Most of the kernel time already runs inside CUDA graphs: the loss is in launching the "
                            "graphs, and in the kernels between them.");
        finding.advice
            << "Move what still runs eagerly into the graph, and launch the next step before this one has ended.";
        focus.adviseForEngine(finding, "overlap");
    } else {
        const double lost = focus.mean(double(focus.budget()[Part::Launch] + focus.budget()[Part::Queued]));
        finding.addEvidence("The GPU finishes each before the next arrives, and stands still for %1 a kernel.",
                            figure::Time{ratio(lost, launches)});
        finding.advice
            << (isPrefill
                    ? "Prefills vary in shape, so capture them piecewise, or fuse small kernels (`torch.compile`)."
                    : "Capture the step as a CUDA graph, so that one launch replays all its kernels.");
        if (!isPrefill) {
            focus.adviseForEngine(finding, "graphs");
            finding.advice << "Failing that, fuse small kernels (`torch.compile`) or raise the batch size: more work a "
                              "kernel costs no more launches.";
        }
    }
}

} // namespace

void findLaunchBound(Inquiry& inquiry, Findings& findings) {
    if (!inquiry.matters(inquiry.mean(double(inquiry.budget()[Part::Launch]))))
        return;
    Finding finding = inquiry.open("launch_bound", inquiry.lossTo({Part::Launch, Part::Queued}));
    inquiry.claim({Part::Launch, Part::Queued});
    const Inquiry focus = inquiry.focusedOn(finding.cost.kind);
    if (!describeSlowReplays(focus, finding))
        describeLaunches(focus, finding);
    const Prediction untraced = predict(inquiry.analysis(), {{Edit::Untraced}}, finding.cost.kind);
    if (untraced.step && finding.cost.kind)
        finding.outlook = {"%1 Without the profiler, which slows each launch, it probably takes about %2 today.",
                           finding.outlook, figure::Time{*untraced.step}};
    else
        finding.addEvidence("Tracing adds to each launch, so an unprofiled run loses less.");
    if (inquiry.matters(inquiry.transferBehindHost())) {
        finding.addEvidence("This includes %1 of communication that ran before the next kernel had been launched: "
                            "a faster link would win nothing there.",
                            focus.timeAStep(focus.transferBehindHost()));
        finding.causes.push_back(Part::CommTransfer);
    }
    findings.push_back(std::move(finding));
}

} // namespace nsx
