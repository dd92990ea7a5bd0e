#include "core/analysis/names/short_names.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/findings/fixes.h"
#include "core/findings/rules/rules.h"

namespace nsx {
namespace {

/// The size class of `op` that takes the most transfer time.
const CommStats& heaviestSize(const CommSummary& comm, CommOp op) {
    const auto weight = [op](const auto& entry) { return entry.first.op == op ? entry.second.transfer : -1; };
    return std::max_element(comm.bySize.begin(), comm.bySize.end(),
                            [&](auto& a, auto& b) { return weight(a) < weight(b); })
        ->second;
}

void adviseOnLatency(const Inquiry& inquiry, CommOp op, const CommStats& stats, Finding& finding) {
    const bool isNccl = inquiry.run().trace.names[stats.kernelName].find("nccl") != std::string_view::npos;
    if (ratio(double(stats.transfer), double(stats.count)) > thresholds::kFallbackTime) {
        finding.advice << "A message this small takes some tens of microseconds between GPUs with a direct link. Run "
                          "with `NCCL_DEBUG=INFO` to see whether NCCL fell back to sockets or shared memory.";
    } else if (op == CommOp::AllReduce && isNccl) {
        finding.advice << "A custom all-reduce, or one fused with the next norm, is faster for small messages.";
        inquiry.adviseForEngine(finding, "fast_allreduce");
    }
    finding.advice
        << (finding.cost.kind == StepClass::Prefill
                ? "The cost is for each call, and fewer ranks in the group make it smaller."
                : "The cost is for each call, so a larger batch makes it cheaper a token, and fewer ranks in "
                  "the group make it smaller.");
}

bool isOneLongCall(const CommStats& stats) {
    const auto longest = double(stats.longest.length());
    return longest > thresholds::kDominantCallShare * double(stats.transfers.totals().total) &&
           longest > thresholds::kDominantCallFactor * stats.transfers.median();
}

void describeOneLongCall(const Inquiry& inquiry, CommOp op, const CommStats& stats, Finding& finding) {
    const figure::Time longest = {double(stats.longest.length())};
    finding.title = fill("One %1 holds up the GPU", commOpTitle(op));
    finding.headline = {"One %1 of %2 takes %3, where the median one takes %4.", commOpTitle(op),
                        figure::Count{stats.count}, longest, figure::Time{stats.transfers.median()}};
    finding.outlook = {"Hiding all communication would take %1.", finding.improvement()};
    finding.addEvidence("That call, at %1, is %2 of their time. The others say that the link is not slow as a rule.",
                        formatClockTime(stats.longest.start + inquiry.run().trace.origin),
                        figure::shareOf(longest.nanos, double(stats.transfers.totals().total)));
    finding.advice
        << (stats.lacksPartners()
                ? "Open the other ranks' traces together with this one: one of them was probably late."
                : "Unless it moves far more data than the rest, it waited for a rank that is not in the trace, "
                  "or the network stalled. `NCCL_DEBUG=INFO` shows retries and new connections.");
    finding.events.span = stats.longest;
}

} // namespace

void findCommBound(Inquiry& inquiry, Findings& findings) {
    const Analysis& analysis = inquiry.analysis();
    const Loss transfer = inquiry.lossTo({Part::CommTransfer});
    const Loss loss =
        inquiry.isClaimed(Part::CommWait) ? transfer : inquiry.lossTo({Part::CommTransfer, Part::CommWait});
    if (!inquiry.matters(loss.total))
        return;
    Finding finding = inquiry.open("comm_bound", loss);
    const Inquiry focus = inquiry.focusedOn(finding.cost.kind);
    const CommSummary comm = focus.comm();
    const auto ops = comm.byOp();
    if (ops.empty())
        return;
    inquiry.claim({Part::CommTransfer, Part::CommWait});
    const auto exposed = [](const CommStats& s) {
        return double(s.working - s.waiting) * (1 - ratio(double(s.hidden), double(s.working)));
    };
    const auto& [op, all] = *std::max_element(ops.begin(), ops.end(),
                                              [&](auto& a, auto& b) { return exposed(a.second) < exposed(b.second); });
    finding.subject = commOpKey(op);
    inquiry.predictFix(finding, {without(Part::CommTransfer)});
    if (isOneLongCall(all)) {
        describeOneLongCall(inquiry, op, all, finding);
        return findings.push_back(std::move(finding));
    }
    const CommStats& heaviest = heaviestSize(comm, op);
    const double each = ratio(double(heaviest.transfer), double(heaviest.count));
    const double bytes = ratio(double(heaviest.bytes), double(heaviest.sized));
    const bool isLatency = heaviest.sized > 0 ? bytes < thresholds::kLatencyBytes : each < thresholds::kLatencyTime;
    // A lone rank's kernel time includes any wait, and a long call of unknown size may be either.
    const bool isKnown = !heaviest.lacksPartners() && (heaviest.sized > 0 || isLatency);
    const QString name = capitalized(commOpTitle(op));
    const QString limit = isLatency ? "latency" : "bandwidth";

    finding.title = isKnown ? fill("%1 is %2-bound", name, limit) : name + " holds up the GPU";
    finding.headline = {"Communication-bound: %1%2 takes %3%4.", commOpTitle(op),
                        ops.size() > 1 ? ", with the other collectives," : "", finding.cost.phrase(),
                        isKnown ? ", limited by " + limit : QString()};
    finding.outlook = {"At the very best, hiding it would take %1.", finding.improvement()};
    finding.addEvidence("%1 to %2; %3 of their time is hidden by compute.",
                        focus.countAStep(analysis.perWorker(double(all.kernels.count)), "call"),
                        figure::Name{shortKernelName(analysis.trace().names.text(all.kernelName))},
                        figure::shareOf(double(all.hidden), double(all.working)));
    if (const auto gbps = heaviest.busGbps())
        finding.addEvidence("Most of the time goes to messages of %1, which take %2 each: %3 GB/s of bus bandwidth.",
                            figure::Size{bytes}, figure::Time{each}, figure::Number{*gbps});
    else
        finding.addEvidence("Most of the time goes to calls of %1 each%2.", figure::Time{each},
                            heaviest.sized > 0 ? "" : ", whose size was not recorded");
    if (loss.total - transfer.total > loss.total / thresholds::kMentionOneIn)
        finding.addEvidence("%1 of it is waiting for the last rank, with none of them to blame.",
                            figure::shareOf(loss.total - transfer.total, loss.total));

    if (heaviest.lacksPartners())
        finding.advice << "Open the other ranks' traces together with this one: without them, waiting for a late rank "
                          "looks like a slow link.";
    else if (isLatency)
        adviseOnLatency(inquiry, op, heaviest, finding);
    else
        finding.advice << "Compare the bus bandwidth with what the link can do (`nvidia-smi topo -m`, nccl-tests). If "
                          "it is near, overlap the transfer with compute on another stream, or send fewer bytes: a "
                          "lower precision, or fewer ranks in the group.";
    findings.push_back(std::move(finding));
}

} // namespace nsx
