#include "core/base/format.h"
#include "core/findings/rules/rules.h"

namespace nsx {
namespace {

/// What the last rank had spent more time on than the waiting one, since that one's previous collective.
Budget excessOfTheLast(const Inquiry& inquiry) {
    constexpr size_t kSample = 2000;
    const Run& run = inquiry.run();
    const RankId rank = *std::max_element(inquiry.ranks().begin(), inquiry.ranks().end(), [&](RankId a, RankId b) {
        return inquiry.analysis().budgets[a][Part::CommWait] < inquiry.analysis().budgets[b][Part::CommWait];
    });
    const Operations& ops = run.trace.devices[rank].ops;
    const std::vector<CommCall>& calls = run.collectives.calls[rank].list;
    Budget excess;
    for (size_t i = 1; i < calls.size(); i += (calls.size() / kSample) | 1) {
        const Collective* collective = run.collectives.of(calls[i]);
        const Span since = {ops.end[calls[i - 1].op], collective ? collective->lastStart : 0};
        if (collective && !since.empty() && overlapWith(inquiry.spans(rank), since) == since.length()) {
            excess += run.ledger(collective->lastRank).budget(since);
            excess -= run.ledger(rank).budget(since);
        }
    }
    return excess;
}

} // namespace

void findImbalance(Inquiry& inquiry, Findings& findings) {
    const Budget& budget = inquiry.budget();
    const Loss loss = inquiry.lossTo({Part::CommWait});
    if (inquiry.isClaimed(Part::CommWait) || !inquiry.matters(loss.total) ||
        loss.total <= inquiry.mean(double(budget[Part::CommTransfer])) + inquiry.transferBehindHost())
        return;
    inquiry.claim({Part::CommWait});
    const std::vector<Part> causes = excessOfTheLast(inquiry).largest([](Part part) { return !isComm(part); });
    const Part cause = causes.empty() ? Part::Unknown : causes.front();
    const QString what = isCompute(cause)      ? categoryNoun(cause) + " work"
                         : cause == Part::Copy ? "copying"
                                               : "host time";
    double mostOften = 0;
    for (const RankId rank : inquiry.ranks()) {
        const Punctuality punctuality = inquiry.analysis().comm.punctuality(rank);
        mostOften = std::max(mostOften, percentOf(double(punctuality.timesLast), double(punctuality.calls)));
    }

    Finding finding = inquiry.open("imbalance", loss);
    finding.subject = categoryKey(cause);
    finding.title = "The ranks take turns being late";
    finding.headline = {"Uneven %1: the ranks wait for each other for %2, and a different one is late each time.", what,
                        finding.cost.phrase()};
    inquiry.predictFix(finding, {{Edit::Balance}});
    finding.outlook = {"Evening it out would take %1.", finding.improvement()};
    finding.addEvidence("No rank is last in over %1 of the collectives; what differs on the last one is its %2.",
                        figure::Share{mostOften}, what);
    const Inquiry focus = inquiry.focusedOn(finding.cost.kind);
    finding.addEvidence("The transfer itself takes %1, so the link is not the cause.",
                        focus.timeAStep(focus.mean(double(focus.budget()[Part::CommTransfer]))));
    finding.causes.push_back(cause);
    if (!isCompute(cause)) {
        finding.advice << "Jitter on the hosts shows whenever a GPU's queue is empty. Give each rank cores of its own, "
                          "and let the hosts run ahead with CUDA graphs or fewer synchronizations.";
    } else if (cause == Part::Attention) {
        finding.advice << "Balance the sequences' lengths between the ranks, not only their number.";
    } else {
        finding.advice << "With a mixture of experts this is routing: replicate or move the busy experts, or split "
                          "each expert over all ranks. Otherwise balance the tokens that each rank gets.";
        inquiry.adviseForEngine(finding, "experts");
    }
    findings.push_back(std::move(finding));
}

} // namespace nsx
