#include "core/analysis/thresholds.h"
#include "core/findings/evidence/function_evidence.h"
#include "core/findings/evidence/slow_step_evidence.h"
#include "core/findings/evidence/stall_summary.h"
#include "core/findings/fixes.h"
#include "core/findings/rules/rules.h"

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
Excess largestExcess(const Inquiry& others, RankId late, const Spans& spans) {
    const Run& run = others.run();
    const Budget budget = run.ledger(late).budget(spans);
    Excess best;
    for (const Part part : kParts) {
        const Excess excess = {part, kNoFamily, double(budget[part]), others.mean(double(others.budget()[part]))};
        if (!isComm(part) && excess.own - excess.others > best.own - best.others)
            best = excess;
    }
    Groups<Excess> byFamily;
    forEachStall(run.accounts[late].stalls, spans, [&](const Stall& stall, Span piece) {
        if (stall.cause == best.part)
            byFamily[run.blamedFamily(stall)].own += double(piece.length());
    });
    others.forEachStall(best.part, [&](RankId, const Stall& stall, Span piece) {
        byFamily[run.blamedFamily(stall)].others += others.mean(double(piece.length()));
    });
    for (const auto* top : byFamily.largest([](const Excess& excess) { return excess.own - excess.others; }, 1))
        best = {best.part, FamilyId(top->key), top->value.own, top->value.others};
    best.family = run.steps.isLabel(best.family) ? kNoFamily : best.family;
    return best;
}

/// Edits hold on every rank, so the late one's range is cut only to the others' length.
Edit fixOf(const Analysis& analysis, const Excess& excess) {
    if (isCompute(excess.part))
        return {Edit::Punctual};
    if (excess.part != Part::Host)
        return without(excess.part);
    Edit whole = withoutHostWork(analysis, excess.family);
    if (thresholds::kMentionOneIn * excess.others < excess.own)
        return whole;
    return Edit::scale(whole.kind == Edit::Remove ? "host:" + whole.target : whole.target, excess.others / excess.own);
}

/// The function that makes up most of an excess of host work in no range.
std::optional<Culprit> functionBehind(const Inquiry& others, RankId late, const Spans& spans, const Excess& excess) {
    const Run& run = others.run();
    if (excess.part != Part::Host || excess.family != kNoFamily)
        return std::nullopt;
    StackProfile own(run);
    StackProfile theirs(run);
    const auto add = [&](StackProfile& profile, const Stall& stall, Span piece) {
        if (stall.cause == Part::Host && run.blamedFamily(stall) == kNoFamily)
            profile.add(stall.thread, piece);
    };
    forEachStall(run.accounts[late].stalls, spans, [&](const Stall& stall, Span piece) { add(own, stall, piece); });
    others.forEachStall(Part::Host, [&](RankId, const Stall& stall, Span piece) { add(theirs, stall, piece); });
    const double most = (excess.own - excess.others) / 2;
    const Groups<Charge> theirCharges = theirs.charges();
    // Where the others have no stacks, they may be in the same function.
    const double unseen = others.mean(std::max(0.0, theirs.time() - sumOf(theirCharges).time));
    for (Culprit& culprit : findCulprits(run, own.charges(), most)) {
        double elsewhere = unseen;
        for (const auto& [stack, charge] : theirCharges)
            elsewhere += culprit.stacks[StackId(stack)] ? others.mean(charge.time) : 0;
        if (culprit.charge.time - elsewhere > most)
            return std::move(culprit);
    }
    return std::nullopt;
}

/// Returns the words that end "Rank 2 is 2 ms late in every step, ...".
QString explainLateness(const Inquiry& inquiry, RankId late, Finding& finding) {
    const Run& run = inquiry.run();
    const Analysis& analysis = inquiry.analysis();
    const Spans& spans = (finding.cost.kind ? analysis.classOf(*finding.cost.kind)->spans : analysis.spans)[late];
    const Excess excess = largestExcess(inquiry, late, spans);
    // A share, so that the wait keeps its one figure.
    const double wait = inquiry.mean(double(inquiry.budget()[Part::CommWait]));
    const figure::Share explained = figure::shareOf(std::min(wait, excess.own - excess.others), wait);
    const QString name = run.trace.rankName(late);
    const bool isExplained = excess.own - excess.others >= thresholds::kExplainedShare * wait;
    inquiry.predictFix(finding, {isExplained ? fixOf(analysis, excess) : Edit{Edit::Punctual}});
    if (!isExplained) {
        finding.addEvidence("No one part of its time explains the wait.");
        finding.advice << fill("Compare a step of %1 with another rank's in the timeline.", name);
        return "for no clear reason";
    }
    finding.causes.push_back(excess.part);
    if (isCompute(excess.part)) {
        finding.subject = categoryKey(excess.part);
        finding.addEvidence("Its %1 kernels take longer than the other ranks', which explains %2 of the wait.",
                            categoryNoun(excess.part), explained);
        finding.advice << fill("Check whether %1 has more work than the rest. If not, its GPU is slower: look for "
                               "throttling and for other processes with `nvidia-smi -q -d PERFORMANCE,PIDS -i %2`.",
                               name, QString::number(run.trace.devices[late].gpu.id));
        return fill("with slower %1 kernels", categoryNoun(excess.part));
    }
    blameFamily(run, finding, excess.family, excess.part);
    if (const std::optional<Culprit> culprit = functionBehind(inquiry, late, spans, excess);
        culprit || excess.family != kNoFamily) {
        const QString place =
            culprit ? functionAt(run, culprit->function, culprit->line) : placeName(run, excess.family);
        finding.addEvidence(
            "Its GPU idles longer than the others while its host is in %1, which explains %2 of the wait.", place,
            explained);
        if (culprit) {
            blameFunction(run, *culprit, finding);
            describeCulprit(run, *culprit, finding);
        }
        finding.advice << fill("Look at what only %1 does in %2, and check its CPU affinity.", name, place);
        return "in " + place;
    }
    finding.addEvidence("It loses more than the other ranks to \"%1\", which explains %2 of the wait.",
                        partTitle(excess.part), explained);
    finding.advice << fill("Check whether %1 shares its CPU cores or does work that the others do not. %2 ranges "
                           "around its host code will say which.",
                           name, inquiry.run().trace.source->rangeWord());
    return excess.part == Part::Copy ? "copying" : "held up on the host";
}

/// A compile or the profiler is the cause on whichever rank it strikes, and has a rule of its own.
bool isWaitForLoadOrProfiler(const Inquiry& others, double wait) {
    double relayed = 0;
    for (const RankId rank : others.ranks()) {
        forEachStall(others.run().accounts[rank].waitBehindHost, others.spans(rank),
                     [&](const Stall& stall, Span piece) {
                         if (stall.cause == Part::Load || stall.cause == Part::Profiler)
                             relayed += others.mean(double(piece.length()));
                     });
    }
    return 2 * relayed > wait && !others.matters(wait - relayed);
}

} // namespace

void findStraggler(Inquiry& inquiry, Findings& findings) {
    const std::vector<RankId> late = lateRanks(inquiry);
    if (late.empty() || inquiry.isClaimed(Part::CommWait))
        return;
    Inquiry others = inquiry;
    others.dismiss(late);
    const Loss loss = others.lossTo({Part::CommWait});
    if (!others.matters(loss.total) || isWaitForLoadOrProfiler(others, loss.total))
        return;
    // The late ranks' own losses are the reason for the wait, so they get no findings of their own.
    inquiry.dismiss(late);
    inquiry.claim({Part::CommWait});

    const Trace& trace = inquiry.run().trace;
    Finding finding = inquiry.open("straggler", loss);
    const Inquiry focus = inquiry.focusedOn(finding.cost.kind);
    const CommSummary comm = focus.comm();
    const auto& byOp = comm.byRank[late.front()];
    const auto worst = std::max_element(byOp.begin(), byOp.end(),
                                        [](auto& a, auto& b) { return a.lateness.total < b.lateness.total; });
    const QString op = commOpTitle(CommOp(worst - byOp.begin()));
    std::vector<RankId> inOrder = late;
    std::sort(inOrder.begin(), inOrder.end());
    QStringList numbers;
    for (const RankId rank : inOrder)
        numbers << QString::number(trace.devices[rank].number);
    const bool isOne = late.size() == 1;
    const QString who = (isOne ? "Rank " : "Ranks ") + listed(numbers);

    finding.rank = late.front();
    finding.events.rank = late.front();
    finding.title = fill("%1 %2 the others waiting", who, isOne ? "keeps" : "keep");
    const QString first = capitalized(trace.rankName(late.front()));
    if (const Nanos ownWait = inquiry.analysis().budgets[late.front()][Part::CommWait]; ownWait > 0)
        finding.addEvidence("%1 itself waits in collectives only %2 as long as the others.", first,
                            figure::shareOf(double(ownWait), loss.total));
    else
        finding.addEvidence("%1 itself never waits in a collective.", first);
    const QString reason = explainLateness(focus, late.front(), finding);
    QString when = !finding.cost.kind ? "in all" : finding.cost.isInMostSteps ? "in every step" : "in the mean step";
    double lateness = finding.cost.lost;
    if (const std::vector<size_t> places = slowPlaces(loss);
        finding.cost.kind && !finding.cost.isInMostSteps && !places.empty()) {
        lateness = 0;
        for (const size_t place : places)
            lateness += loss.byStep[place] / double(places.size());
        when = fill("in %1 of %2", formatCount(int64_t(places.size())), counted(int64_t(loss.byStep.size()), "step"));
    }
    const Statement waiters = inquiry.ranks().size() == 1
                                  ? Statement("%1 waits", capitalized(trace.rankName(inquiry.ranks().front())))
                                  : Statement("The other %1 wait", figure::Count{int64_t(inquiry.ranks().size())});
    finding.headline = {"%1 %2 %3 late %4, %5. %6 for %7 in %8.",
                        who,
                        isOne ? "is" : "are",
                        figure::Time{lateness},
                        when,
                        reason,
                        waiters,
                        isOne ? "it" : "them",
                        op};
    finding.outlook = {"Mending that would take %1.", finding.improvement()};
    finding.advice << "The link is not the cause.";
    findings.push_back(std::move(finding));
}

} // namespace nsx
