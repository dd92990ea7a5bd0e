#include "core/findings/evidence/host_work.h"

#include "core/findings/evidence/function_evidence.h"

namespace nsx {
namespace {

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

} // namespace

HostWork::HostWork(const Inquiry& inquiry, const WorkChoice& choice)
    : loss(inquiry.emptyLoss()), stacks(inquiry.run()),
      nativeStacks(inquiry.run(), StackProfile::Awaited, CodeLanguage::Native), m_inquiry(inquiry) {
    const Run& run = inquiry.run();
    inquiry.forEachStall(Part::Host, [&](RankId rank, const Stall& stall, Span piece) {
        const FamilyId family = run.blamedFamily(stall);
        if (!choice.hasFamily(family))
            return;
        const WorkChoice whole;
        const WorkChoice& part = family == kNoFamily && choice.portion ? choice : whole;
        const double inside = part.portion ? part.portion->of(stall.thread, piece) : 1;
        const double share = part.isRest ? 1 - inside : inside;
        if (share <= 0)
            return;
        inquiry.charge(loss, rank, piece, share);
        const double time = share * inquiry.mean(double(piece.length()));
        relayed += stall.isRelayed ? time : 0;
        inRanges += stall.range != kNoName ? time : 0;
        if (stall.isRelayed)
            return;
        addOsCalls(stall.thread, piece, share, part);
        const Thread& thread = run.trace.threads[stall.thread];
        thread.frames.forEachIn({piece}, [&](EventId frame) {
            // Recording it costs time in the frame and in its caller.
            const StackId stack = thread.frameStacks[frame];
            const auto isChosen = [&](StackId one) { return !part.stacks || (*part.stacks)[one] != part.isRest; };
            m_frames += isChosen(stack) || isChosen(run.trace.stacks.caller(stack)) ? 1 : 0;
        });
        if (2 * share <= 1)
            return;
        operators.addHostTime(run.trace, stall.thread, piece);
        stacks.add(stall.thread, piece);
        nativeStacks.add(stall.thread, piece);
        run.hostCode.forEachWait(stall.thread, piece, [&](Span waited, const ThreadWait* wait) {
            if (wait && wait->kind == ThreadWait::Result && wait->other)
                m_awaited[*wait->other] += inquiry.mean(double(waited.length()));
        });
    });
}

void HostWork::addOsCalls(ThreadId thread, Span piece, double share, const WorkChoice& choice) {
    const Run& run = m_inquiry.run();
    const Events& calls = run.trace.threads[thread].osCalls;
    const EventId next = calls.firstFrom(piece.start);
    for (EventId call = next > 0 ? next.previous() : next; call < calls.size() && calls.start[call] < piece.end;
         ++call) {
        const Nanos time = calls.span(call).overlap(piece);
        const StackId stack = choice.stacks ? stackOfCall(run, thread, calls.span(call)) : kEmptyStack;
        // A long call without a sample is a sleep, of which the CPU's samples charge nothing to a function.
        const bool isUnseen =
            choice.stacks && stack == kEmptyStack && calls.duration(call) >= thresholds::kUsualSamplingPeriod;
        const double counted = isUnseen                                   ? (choice.isRest ? 1 : 0)
                               : stack == kEmptyStack                     ? share
                               : (*choice.stacks)[stack] != choice.isRest ? 1
                                                                          : 0;
        m_osCalls[calls.name[call]] += counted * double(time);
        if (time > 0 && !choice.stacks)
            m_osCallers[calls.name[call]].add(run, thread, calls.span(call), time);
    }
}

void HostWork::describeOsCalls(Finding& finding) const {
    const Run& run = m_inquiry.run();
    const auto largest = m_osCalls.largest();
    const double share = largest.empty() ? 0 : ratio(m_inquiry.mean(largest.front()->value), loss.total - relayed);
    if (share >= thresholds::kOsCallShare) {
        const QString name = run.trace.names.text(NameId(largest.front()->key));
        const CallSites* callers = m_osCallers.find(largest.front()->key);
        const auto sites = callers ? callers->largest(run) : std::vector<CallSites::Site>();
        const StackId caller = sites.empty() || 2 * sites.front().share <= 1 ? kEmptyStack : sites.front().frame;
        const QString from = caller == kEmptyStack ? QString() : ", called from " + functionAt(run, caller);
        finding.addEvidence("For %1 of that time the launching thread is in %2%3: %4.",
                            figure::Share{100 * std::min(1.0, share)}, figure::Name{name}, from, meaningOfOsCall(name));
    } else if (std::any_of(run.trace.threads.begin(), run.trace.threads.end(),
                           [](const Thread& thread) { return !thread.osCalls.empty(); })) {
        finding.addEvidence("No OS runtime call holds much of it, so the thread is running code rather than blocked.");
    }
}

void HostWork::describeFrameCost(Finding& finding) const {
    const Trace& trace = m_inquiry.run().trace;
    const double own = loss.total - relayed;
    const double cost = std::min(own, m_inquiry.mean(double(m_frames * trace.source->tracingCost(trace).ofFrame)));
    if (cost > own / thresholds::kMentionOneIn)
        finding.addEvidence("The profiler recorded each call of a Python function meanwhile, which may be %1 of it.",
                            figure::shareOf(cost, own));
    if (2 * cost > own)
        finding.outlook = {"%1 Much of it may be the profiler's cost for Python's frames.", finding.outlook};
}

bool HostWork::describeAwaitedThread(Finding& finding) const {
    double all = 0;
    for (const auto& entry : m_awaited)
        all += entry.value;
    if (2 * all <= loss.total - relayed)
        return false;
    finding.addEvidence("That work runs on %1. By their timing, the launching thread sleeps until it is done.",
                        m_awaited.size() > 1 ? "other threads"
                                             : threadName(m_inquiry.run().trace, ThreadId(m_awaited.begin()->key)));
    return true;
}

} // namespace nsx
