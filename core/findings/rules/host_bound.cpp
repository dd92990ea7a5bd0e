#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/findings/fixes.h"
#include "core/findings/rules/rules.h"
#include "core/findings/rules/stall_summary.h"

namespace nsx {
namespace {

struct HostWork {
    Loss loss;
    Groups<Nanos> osCalls;
    OperatorBlame operators;
    int64_t frames = 0; ///< Of Python, that began meanwhile.
    double relayed = 0;
    double inRanges = 0; ///< For unlabelled work, in the steps' own labels.
};

void addOsCalls(const Events& calls, Span piece, Groups<Nanos>& byName) {
    const EventId next = calls.firstFrom(piece.start);
    for (EventId call = next > 0 ? next.previous() : next; call < calls.size() && calls.start[call] < piece.end; ++call)
        byName[calls.name[call]] += calls.span(call).overlap(piece);
}

template <typename Predicate>
HostWork hostWorkIn(const Inquiry& inquiry, const Predicate& isWanted) {
    const Run& run = inquiry.run();
    HostWork work = {inquiry.emptyLoss()};
    inquiry.forEachStall(Part::Host, [&](RankId rank, const Stall& stall, Span piece) {
        if (isWanted(run.blamedFamily(stall))) {
            inquiry.charge(work.loss, rank, piece);
            const double time = inquiry.mean(double(piece.length()));
            work.relayed += stall.isRelayed ? time : 0;
            work.inRanges += stall.range != kNoName ? time : 0;
            if (!stall.isRelayed) {
                addOsCalls(run.trace.threads[stall.thread].osCalls, piece, work.osCalls);
                work.operators.addHostTime(run.trace, stall.thread, piece);
                const Events& frames = run.trace.threads[stall.thread].frames;
                work.frames += frames.firstFrom(piece.end) - frames.firstFrom(piece.start);
            }
        }
    });
    return work;
}

QString meaningOfOsCall(const QString& name) {
    if (name.contains("sleep"))
        return "it sleeps, so look for a polling loop";
    if (name.contains(QRegularExpression("poll|select|recv|accept")))
        return "it waits for a socket or a pipe, that is, for another process";
    if (name.contains(QRegularExpression("futex|cond|sem_|lock|join")))
        return "it waits for another thread, for a lock or for Python's GIL";
    if (name.contains(QRegularExpression("read|write|open|stat|sync|close")))
        return "it does I/O";
    return "it is in the operating system";
}

void describeOsCalls(const Inquiry& inquiry, const HostWork& work, Finding& finding) {
    const Trace& trace = inquiry.run().trace;
    const auto largest = work.osCalls.largest();
    const double share =
        largest.empty() ? 0 : ratio(inquiry.mean(double(largest.front()->value)), work.loss.total - work.relayed);
    if (share >= thresholds::kOsCallShare) {
        const QString name = trace.names.text(NameId(largest.front()->key));
        finding.addEvidence("For %1 of that time the launching thread is in %2: %3.",
                            figure::Share{100 * std::min(1.0, share)}, figure::Name{name}, meaningOfOsCall(name));
    } else if (std::any_of(trace.threads.begin(), trace.threads.end(),
                           [](const Thread& thread) { return !thread.osCalls.empty(); })) {
        finding.addEvidence("No OS runtime call holds much of it, so the thread is running code rather than blocked.");
    }
}

void describeFrameCost(const Inquiry& inquiry, const HostWork& work, Finding& finding) {
    const Trace& trace = inquiry.run().trace;
    const double own = work.loss.total - work.relayed;
    const double cost = std::min(own, inquiry.mean(double(work.frames * trace.source->tracingCost(trace).ofFrame)));
    if (cost > own / thresholds::kMentionOneIn)
        finding.addEvidence("The profiler recorded each call of a Python function meanwhile, which may be %1 of it.",
                            figure::shareOf(cost, own));
    if (2 * cost > own)
        finding.outlook = {"%1 Much of it may be the profiler's cost for Python's frames.", finding.outlook};
}

bool isAboutInput(const QString& family) {
    static const QRegularExpression input("(?i)data|loader|next_batch|get_batch|prefetch");
    return family.contains(input);
}

/// Training that stalls every few steps is short of input all the time, and only feels it when the queue runs dry.
bool describeStarvedLoop(const Inquiry& inquiry, const Loss& loss, FamilyId family, Finding& finding) {
    const std::vector<size_t> places = slowPlaces(loss);
    if (!inquiry.isTraining() || places.size() < thresholds::kFewestLoaderStalls ||
        (family != kNoFamily && !isAboutInput(inquiry.run().traits.families().text(family))))
        return false;
    finding.addEvidence("%1 of %2 hold most of it. A data loader that cannot keep up stalls so, once for each round of "
                        "its workers.",
                        figure::Count{int64_t(places.size())}, figure::Count{int64_t(loss.byStep.size()), "step"});
    return true;
}

void advise(const Inquiry& inquiry, FamilyId family, bool isOccasional, Finding& finding) {
    static const QRegularExpression collector(R"((?i)(?<![a-z])gc(?![a-z])|garbage)");
    static const QRegularExpression saving("(?i)checkpoint|ckpt|save|(?<![a-z])log");
    const QString name = inquiry.run().traits.families().text(family);
    if (family == kNoFamily) {
        finding.advice << inquiry.run().trace.remedy(Missing::RangesAroundHostWork).english();
    } else if (name.contains(collector)) {
        finding.advice << "Call `gc.freeze()` after start-up, or raise the thresholds with `gc.set_threshold`, so that "
                          "a collection has less to walk.";
    } else if (isAboutInput(name)) {
        finding.advice
            << "Load batches ahead of the step: more data loader workers, a deeper prefetch and pinned memory.";
    } else if (name.contains(saving) || isOccasional) {
        finding.advice << fill("Do %1 less often, in smaller pieces, or in another process.", named(name));
    } else {
        finding.advice << fill("Launch the next step before %1 runs, or move it to another process; in Python a thread "
                               "would still hold the GIL.",
                               named(name));
    }
    if (!isOccasional)
        inquiry.adviseForEngine(finding, "overlap");
}

Finding describe(const Inquiry& inquiry, const HostWork& work, FamilyId family, const QString& place, const Edit& fix) {
    Finding finding = inquiry.open("host_bound", work.loss);
    Edits edits = {fix};
    QStringList awaited;
    for (const FamilyId other : workAwaitedIn(inquiry.analysis(), family, finding.cost.lost)) {
        edits.push_back(withoutHostWork(inquiry.analysis(), other));
        awaited << placeName(inquiry.run(), other);
    }
    inquiry.predictFix(finding, edits);
    blameFamily(inquiry.run(), finding, family, Part::Host);
    const bool isOccasional =
        !describeStarvedLoop(inquiry, work.loss, family, finding) &&
        describeSlowSteps(inquiry, work.loss, (family == kNoFamily ? "to " : "in ") + place, finding);
    if (!isOccasional) {
        finding.title = "The GPU waits for " + place;
        finding.headline = {"Host-bound: %1 keeps the GPU idle for %2.", place, finding.cost.phrase()};
        finding.outlook = {"Moving it out of the way would take %1.", finding.improvement()};
        finding.addEvidence("The GPU has nothing queued for %1 while the host is in %2.", finding.cost.amount(), place);
    }
    describeRelayed(inquiry.run(), work.relayed, work.loss.total, finding);
    describeOsCalls(inquiry, work, finding);
    describeFrameCost(inquiry, work, finding);
    const bool isInOperator = describeOperator(inquiry.run().trace, work.operators, "is host time in", finding);
    if (!awaited.isEmpty())
        finding.addEvidence("By their timing, it waits there for another thread's %1, which the prediction takes away.",
                            listed(awaited));
    else if (family == kNoFamily && 2 * work.inRanges > work.loss.total)
        finding.addEvidence("That code runs inside the step's label, but in none of the ranges within it.");
    else if (family == kNoFamily && !isInOperator && inquiry.stepsARank() > 0 && !inquiry.isTraining())
        finding.addEvidence(
            "A gap without a label may be host work, or a server waiting for requests: the trace cannot tell which.");
    advise(inquiry, family, isOccasional, finding);
    return finding;
}

} // namespace

void findHostBound(Inquiry& inquiry, Findings& findings) {
    const Run& run = inquiry.run();
    Groups<Nanos> byFamily;
    inquiry.forEachStall(Part::Host, [&](RankId, const Stall& stall, Span piece) {
        byFamily[run.blamedFamily(stall)] += piece.length();
    });

    Groups<bool> isNamed;
    std::vector<const Groups<Nanos>::Entry*> rest;
    double restTime = 0;
    for (const auto* entry : byFamily.largest()) {
        const auto family = FamilyId(entry->key);
        const double time = inquiry.mean(double(entry->value));
        if (inquiry.matters(time)) {
            findings.push_back(describe(inquiry, hostWorkIn(inquiry, [family](FamilyId f) { return f == family; }),
                                        family, placeName(run, family), withoutHostWork(inquiry.analysis(), family)));
            isNamed[family] = true;
            inquiry.claim({Part::Host});
        } else {
            rest.push_back(entry);
            restTime += time;
        }
    }
    // Under PyTorch's ranges for each operator no single one reaches the bar, though together they may be most of a
    // step.
    if (!inquiry.matters(restTime))
        return;
    const auto first = FamilyId(rest.front()->key);
    Finding finding =
        describe(inquiry, hostWorkIn(inquiry, [&](FamilyId family) { return !isNamed.find(family); }), first,
                 fill("work spread over %1", counted(int64_t(rest.size()), isNamed.empty() ? "range" : "other range")),
                 without(Part::Host));
    Statements largest;
    for (size_t i = 0; i < std::min<size_t>(3, rest.size()); ++i)
        largest.emplace_back("%1 (%2 of it)", placeName(run, FamilyId(rest[i]->key)),
                             figure::shareOf(inquiry.mean(double(rest[i]->value)), restTime));
    finding.addEvidence("The largest are %1.", Statement::list(largest));
    finding.advice = QStringList("Let the host run ahead of the GPU, so that these overlap with kernels: remove the "
                                 "synchronizations before them.");
    inquiry.claim({Part::Host});
    findings.push_back(std::move(finding));
}

} // namespace nsx
