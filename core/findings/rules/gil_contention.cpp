#include "core/analysis/budget/launch_gaps.h"
#include "core/findings/evidence/function_evidence.h"
#include "core/findings/evidence/stall_summary.h"
#include "core/findings/rules/rules.h"
#include "core/trace/innermost.h"

#include <set>

namespace nsx {
namespace {

/// The idle time in which a launching thread waited for the GIL.
struct GilLoss {
    explicit GilLoss(const Inquiry& inquiry);

    Loss loss;
    std::vector<Spans> spans; ///< By rank.
    StackProfile holdersStacks;
    Groups<double> byHolder;
    Groups<double> byHoldersRange;
    double relayed = 0;
    double inferred = 0;
    double inLaunching = 0;
    double waits = 0; ///< Of the mean rank.
};

GilLoss::GilLoss(const Inquiry& inquiry)
    : loss(inquiry.emptyLoss()), spans(inquiry.run().trace.rankCount), holdersStacks(inquiry.run()) {
    const Run& run = inquiry.run();
    std::set<std::pair<ThreadId, Nanos>> counted;
    const auto add = [&](RankId rank, const Stall& stall, Span whole) {
        run.hostCode.forEachWait(stall.thread, whole, [&](Span piece, const ThreadWait* wait) {
            if (!wait || wait->kind == ThreadWait::Result)
                return;
            const double time = inquiry.mean(double(piece.length()));
            inquiry.charge(loss, rank, piece);
            spans[rank].push_back(piece);
            holdersStacks.add(stall.thread, piece, stall.isRelayed);
            relayed += stall.isRelayed ? time : 0;
            inferred += wait->kind == ThreadWait::LikelyGil ? time : 0;
            inLaunching += stall.cause == Part::Launch ? time : 0;
            if (!stall.isRelayed && counted.emplace(stall.thread, wait->since).second)
                waits += inquiry.mean(1);
            if (!wait->other)
                return;
            byHolder[*wait->other] += time;
            const Ranges& ranges = run.trace.threads[*wait->other].ranges;
            forEachInnermost(ranges, piece, [&](Span inner, EventId range) {
                if (range != kNone)
                    byHoldersRange[run.traits.family(ranges.name[range])] += inquiry.mean(double(inner.length()));
            });
        });
    };
    inquiry.forEachStall(Part::Host, add);
    for (const RankId rank : inquiry.ranks()) {
        forEachLaunchGap(run, rank, inquiry.spans(rank), [&](ThreadId thread, Span piece) {
            add(rank, {piece, Part::Launch, thread}, piece);
        });
        spans[rank] = unionOf(std::move(spans[rank]));
    }
}

/// Each rank has its own thread of a kind, so those of one name count together. Nothing unless they hold most.
std::optional<ThreadId> mainHolder(const Inquiry& inquiry, const GilLoss& gil) {
    const Trace& trace = inquiry.run().trace;
    if (gil.byHolder.empty())
        return std::nullopt;
    const auto top = ThreadId(gil.byHolder.largest().front()->key);
    double time = 0;
    for (const auto& [other, held] : gil.byHolder) {
        const Thread& thread = trace.threads[other];
        const bool isElsewhere = thread.process != trace.threads[top].process;
        time += other == top || (thread.name == trace.threads[top].name && (isElsewhere || hasOwnName(trace, top)))
                    ? held
                    : 0;
    }
    return 2 * time > gil.loss.total ? std::optional(top) : std::nullopt;
}

void describeHolders(const Run& run, const GilLoss& gil, Finding& finding) {
    constexpr size_t kMostListed = 3;
    const auto largest = gil.byHolder.largest([](double time) { return time; }, kMostListed);
    const auto isNear = [&](const auto* entry) {
        return run.trace.threads[entry->key].process == run.trace.threads[largest.front()->key].process;
    };
    Statements holders;
    for (const auto* entry : largest) {
        if (isNear(entry) && thresholds::kInnerFunctionOneIn * entry->value >= gil.loss.total)
            holders.emplace_back("%1 (%2)", threadName(run.trace, ThreadId(entry->key)),
                                 figure::shareOf(entry->value, gil.loss.total));
    }
    if (holders.size() > 1)
        finding.addEvidence("Several threads take turns with it: %1.", Statement::list(holders));
}

/// Sets the subject, and returns the holder as prose.
QString blameHolder(const Inquiry& inquiry, const GilLoss& gil, const Culprit* culprit, Finding& finding) {
    const Run& run = inquiry.run();
    const std::optional<ThreadId> holder = mainHolder(inquiry, gil);
    const QString thread = holder                    ? threadName(run.trace, *holder)
                           : gil.byHolder.size() > 1 ? "one of several threads"
                                                     : "another thread";
    blameFamily(run, finding, kNoFamily, Part::Host);
    if (culprit) {
        blameFunction(run, *culprit, finding);
        return fill("%1 on %2", functionAt(run, culprit->function, culprit->line), thread);
    }
    const bool isNamed = holder && hasOwnName(run.trace, *holder);
    QString where = thread;
    if (const auto ranges = gil.byHoldersRange.largest();
        !ranges.empty() && 2 * ranges.front()->value > gil.loss.total) {
        blameFamily(run, finding, FamilyId(ranges.front()->key), Part::Host);
        where = fill("%1 on %2", placeName(run, FamilyId(ranges.front()->key)), thread);
    }
    if (isNamed || (holder && finding.subject.isEmpty()))
        finding.subject = isNamed ? run.trace.threads[*holder].name : thread;
    return where;
}

} // namespace

void findGilContention(Inquiry& inquiry, Findings& findings) {
    const Run& run = inquiry.run();
    const auto& threads = run.hostCode.threads;
    if (std::all_of(threads.begin(), threads.end(),
                    [](const HostCode::OfThread& thread) { return thread.waits.empty(); }))
        return;
    const GilLoss gil(inquiry);
    if (!inquiry.matters(gil.loss.total))
        return;
    Finding finding = inquiry.open("gil_contention", gil.loss);
    inquiry.predictFix(finding, {{Edit::NoGil}});
    const std::vector<Culprit> culprits = findCulprits(run, gil.holdersStacks.charges(), gil.holdersStacks.time() / 2);
    const Culprit* culprit = culprits.empty() ? nullptr : &culprits.front();
    const QString holder = blameHolder(inquiry, gil, culprit, finding);
    const bool isInferred = 2 * gil.inferred > gil.loss.total;
    const char* holds = isInferred ? "probably holds" : "holds";

    finding.title = fill("%1 %2 the GIL", capitalized(holder), holds);
    finding.headline = {"%1 %2 Python's GIL, which keeps the GPU idle for %3.", capitalized(holder), holds,
                        finding.cost.phrase()};
    finding.outlook = {"Ending that wait would take %1.", finding.improvement()};
    if (isInferred) {
        finding.addEvidence("The trace has no record of the GIL. But that thread runs Python while the launching one "
                            "stands still, and only one of them can.");
    } else {
        const Inquiry focus = inquiry.focusedOn(finding.cost.kind);
        const GilLoss ofClass(focus);
        finding.addEvidence(
            "The launching thread waits for the GIL while the GPU has nothing queued: %1, of %2 on average.",
            focus.countAStep(ofClass.waits, "wait"),
            figure::Time{ratio(ofClass.loss.total - ofClass.relayed, ofClass.waits)});
    }
    if (culprit)
        describeCulprit(run, *culprit, finding);
    if (!culprit || culprit->charge.time < thresholds::kFilledGapShare * gil.holdersStacks.time())
        describeFunctionsInside(gil.holdersStacks, finding);
    describeHolders(run, gil, finding);
    describeRelayed(run, gil.relayed, gil.loss.total, finding);
    if (gil.inLaunching < gil.loss.total)
        finding.causes.push_back(Part::Host);
    if (inquiry.matters(gil.inLaunching))
        finding.causes.push_back(Part::Launch);

    finding.advice
        << "Move that thread's work to another process, or do it less often. The launching thread gives up the GIL for "
           "each call into PyTorch, so a CUDA graph or a smaller `sys.setswitchinterval` lessens the loss.";
    if (culprit && culprit->activity == Activity::Collecting)
        finding.advice << adviceOn(Activity::Collecting);
    if (isInferred)
        finding.advice << run.trace.remedy(Missing::GilUse).english();
    else if (run.trace.stacks.empty())
        finding.advice << run.trace.remedy(Missing::PythonStacks).english();
    finding.advice.removeAll(QString());
    inquiry.claim(gil.spans);
    findings.push_back(std::move(finding));
}

} // namespace nsx
