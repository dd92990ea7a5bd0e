#include "core/analysis/thresholds.h"
#include "core/findings/rules/rules.h"
#include "core/findings/rules/stall_summary.h"

namespace nsx {
namespace {

/// What the late rank spends more time on than the others do.
struct Excess {
    Part part = Part::Unknown;
    FamilyId family = kNoFamily;
    double own = 0;
    double others = 0;
};

/// Ranks that hardly wait, and that keep others waiting. The latest comes first.
std::vector<RankId> lateRanks(const Inquiry& inquiry) {
    const auto waitOf = [&](RankId rank) {
        return inquiry.run().ledger(rank).budget(inquiry.spans(rank))[Part::CommWait];
    };
    const auto latenessOf = [&](RankId rank) { return inquiry.analysis().comm.punctuality(rank).lateness.total; };
    Nanos longest = 0;
    for (const RankId rank : inquiry.ranks())
        longest = std::max(longest, waitOf(rank));
    std::vector<RankId> late;
    std::copy_if(inquiry.ranks().begin(), inquiry.ranks().end(), std::back_inserter(late), [&](RankId rank) {
        return waitOf(rank) < longest / thresholds::kLateRankOneIn &&
               latenessOf(rank) > longest / thresholds::kLateRankOneIn;
    });
    std::stable_sort(late.begin(), late.end(), [&](RankId a, RankId b) { return latenessOf(a) > latenessOf(b); });
    return late;
}

/// `others` no longer holds the late ranks.
Excess largestExcess(const Inquiry& others, RankId late) {
    const Run& run = others.run();
    const Budget& budget = others.analysis().budgets[late];
    Excess best;
    for (const Part part : kParts) {
        const Excess excess = {part, kNoFamily, double(budget[part]), others.mean(double(others.budget()[part]))};
        if (!isComm(part) && excess.own - excess.others > best.own - best.others)
            best = excess;
    }
    Groups<Excess> byFamily;
    forEachStall(run.accounts[late].stalls, others.analysis().spans[late], [&](const Stall& stall, Span piece) {
        if (stall.cause == best.part)
            byFamily[run.traits.family(stall.range)].own += double(piece.length());
    });
    others.forEachStall(best.part, [&](RankId, const Stall& stall, Span piece) {
        byFamily[run.traits.family(stall.range)].others += others.mean(double(piece.length()));
    });
    for (const auto* top : byFamily.largest([](const Excess& excess) { return excess.own - excess.others; }, 1))
        best = {best.part, FamilyId(top->key), top->value.own, top->value.others};
    return best;
}

/// The mean time that the ranks' processes spend in ranges of `family`, whether or not their GPUs idle meanwhile.
double timeInFamily(const Inquiry& inquiry, const std::vector<RankId>& ranks, FamilyId family) {
    const Run& run = inquiry.run();
    double time = 0;
    for (const RankId rank : ranks) {
        for (const ThreadId thread : run.trace.processes[run.trace.devices[rank].process].threads) {
            const Ranges& ranges = run.trace.threads[thread].ranges;
            ranges.forEachIn(inquiry.analysis().spans[rank], [&](EventId range) {
                time += run.traits.family(ranges.name[range]) == family ? double(ranges.duration(range)) : 0;
            });
        }
    }
    return time / double(ranks.size());
}

/// Returns the words that end "Rank 2 is 2 ms late in every step, ...".
QString explainLateness(const Inquiry& inquiry, RankId late, Finding& finding) {
    const Run& run = inquiry.run();
    const Excess excess = largestExcess(inquiry, late);
    const QString name = run.trace.rankName(late);
    if (isCompute(excess.part)) {
        finding.subject = categoryKey(excess.part);
        finding.addEvidence("Its %1 kernels take %2; the other ranks' take %3.", categoryNoun(excess.part),
                            inquiry.timeAStep(excess.own), inquiry.timeAStep(excess.others));
        finding.advice << fill("Check whether %1 has more work than the rest. If not, its GPU is slower: look for "
                               "throttling and for other processes with `nvidia-smi -q -d PERFORMANCE,PIDS -i %2`.",
                               name, QString::number(run.trace.devices[late].gpu.id));
        return fill("with slower %1 kernels", categoryNoun(excess.part));
    }
    blameFamily(run, finding, excess.family, excess.part);
    if (excess.family != kNoFamily) {
        const QString place = placeName(run, excess.family);
        finding.addEvidence("Its host spends %1 in %2; the other ranks spend %3 there.",
                            inquiry.timeAStep(timeInFamily(inquiry, {late}, excess.family)), place,
                            inquiry.timeAStep(timeInFamily(inquiry, inquiry.ranks(), excess.family)));
        finding.advice << fill("Look at what only %1 does in %2, and check its CPU affinity.", name, place);
        return "in " + place;
    }
    finding.addEvidence("It loses %1 to \"%2\"; the other ranks lose %3.", inquiry.timeAStep(excess.own),
                        partTitle(excess.part), inquiry.timeAStep(excess.others));
    finding.advice << fill("Check whether %1 shares its CPU cores or does work that the others do not. NVTX ranges "
                           "around its host code will say which.",
                           name);
    return excess.part == Part::Copy ? "copying" : "held up by its host";
}

} // namespace

void findStraggler(Inquiry& inquiry, Findings& findings) {
    const std::vector<RankId> late = lateRanks(inquiry);
    if (late.empty())
        return;
    Inquiry others = inquiry;
    others.dismiss(late);
    const Loss loss = others.lossTo({Part::CommWait});
    if (!others.matters(loss.total))
        return;
    // The late ranks' own losses are the reason for the wait, so they get no findings of their own.
    inquiry.dismiss(late);
    inquiry.claim({Part::CommWait});

    const Trace& trace = inquiry.run().trace;
    const CommSummary& comm = inquiry.analysis().comm;
    const auto& byOp = comm.byRank[late.front()];
    const auto worst = std::max_element(byOp.begin(), byOp.end(),
                                        [](auto& a, auto& b) { return a.lateness.total < b.lateness.total; });
    const QString op = commOpTitle(CommOp(worst - byOp.begin()));
    QStringList numbers;
    for (const RankId rank : late)
        numbers << QString::number(trace.devices[rank].number);
    numbers.sort();
    const bool isOne = late.size() == 1;
    const QString who = (isOne ? "Rank " : "Ranks ") + listed(numbers);

    Finding finding = inquiry.open("straggler", loss);
    finding.rank = late.front();
    finding.events.rank = late.front();
    finding.title = fill("%1 %2 the others waiting", who, isOne ? "keeps" : "keep");
    finding.addEvidence("%1 enters %2 up to %3 after the first rank: %4 over all its calls.",
                        capitalized(trace.rankName(late.front())), op, figure::Time{double(worst->lateness.max)},
                        inquiry.timeAStep(double(worst->lateness.total)));
    const QString reason = explainLateness(inquiry, late.front(), finding);
    const QString when = !finding.cost.kind           ? "in all"
                         : finding.cost.isInMostSteps ? "in every step"
                                                      : "in the mean step";
    const Statement waiters = inquiry.ranks().size() == 1
                                  ? Statement("%1 waits", capitalized(trace.rankName(inquiry.ranks().front())))
                                  : Statement("The other %1 wait", figure::Count{int64_t(inquiry.ranks().size())});
    finding.headline = {"%1 %2 %3 late %4, %5. %6 for %7 in %8.",
                        who,
                        isOne ? "is" : "are",
                        figure::Time{finding.cost.lost},
                        when,
                        reason,
                        waiters,
                        isOne ? "it" : "them",
                        op};
    finding.outlook = {"Mending that would take %1.", finding.cost.improvement()};
    finding.advice << "The link is not the cause.";
    findings.push_back(std::move(finding));
}

} // namespace nsx
