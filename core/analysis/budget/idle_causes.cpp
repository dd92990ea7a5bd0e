#include "core/analysis/budget/idle_causes.h"

#include "core/trace/innermost.h"

namespace nsx {
namespace {

/// A slow launch is loading its kernel, unless it waits for room in the GPU's queue, or for the profiler.
bool isLazyLoad(const Thread& thread, EventId launch) {
    const Span span = thread.calls.span(launch);
    if (span.length() <= thresholds::kLazyLoadTime)
        return false;
    Nanos blocked = 0;
    for (const Events* waits : {&thread.fullQueues, &thread.profilerStalls})
        waits->forEachIn({span}, [&](EventId wait) { blocked += waits->duration(wait); });
    return 2 * blocked < span.length();
}

/// A small copy to the host by a call that waits for it is a synchronization, as `.item()` is on ROCm.
bool isBlockingFetch(const Trace& trace, const Rank& rank, EventId op) {
    const Operations& ops = rank.ops;
    if (!ops.isTransfer(op) || ops.launch[op] == kNone)
        return false;
    const Transfer& transfer = rank.transferOf(op);
    const std::string_view call = trace.names[trace.threads[ops.thread[op]].calls.name[ops.launch[op]]];
    return transfer.kind == CopyKind::DtoH && double(transfer.bytes) < thresholds::kSmallCopyBytes &&
           call.find("Memcpy") != call.npos && call.find("Async") == call.npos;
}

Part causeOf(CallKind kind, const Thread& thread, EventId call) {
    switch (kind) {
    case CallKind::Sync: return Part::Sync;
    case CallKind::Alloc: return Part::Alloc;
    case CallKind::Copy: return Part::CopyCall;
    case CallKind::Load:
    case CallKind::Instantiate: return Part::Load;
    case CallKind::Launch: return isLazyLoad(thread, call) ? Part::Load : Part::Launch;
    default: return Part::Launch;
    }
}

} // namespace

IdleCauses::IdleCauses(const Trace& trace, const NameTraits& traits, const Rank& rank)
    : m_trace(trace), m_traits(traits), m_rank(rank) {}

bool IdleCauses::isStrayCopy(EventId op) {
    const Operations& ops = m_rank.ops;
    if (!ops.isTransfer(op) || ops.launch[op] == kNone || ops.duration(op) > thresholds::kSmallCopyTime)
        return false;
    if (m_launchesKernels.empty()) {
        m_launchesKernels.resize(m_trace.threads.size());
        ops.forEachLauncher([&](ThreadId thread, EventId, EventId) { m_launchesKernels[thread] = true; });
    }
    return !m_launchesKernels[ops.thread[op]];
}

/// A prefetching thread's small copy ends a gap without being what the GPU waited for.
EventId IdleCauses::explainingOp(EventId op) {
    m_lookedAheadTo = std::max(m_lookedAheadTo, op);
    while (m_lookedAheadTo < m_rank.ops.size() && isStrayCopy(m_lookedAheadTo))
        ++m_lookedAheadTo;
    return m_lookedAheadTo < m_rank.ops.size() ? m_lookedAheadTo : op;
}

void IdleCauses::advance(Cursor& cursor, const Calls& calls, Nanos time) const {
    EventId next = cursor.next;
    EventId outer = cursor.outer;
    for (Nanos outerEnd = outer == kNone ? kAllTime.start : calls.end[outer];
         next < calls.size() && calls.start[next] <= time; ++next) {
        if (calls.end[next] <= outerEnd)
            continue;
        outer = next;
        outerEnd = calls.end[next];
        if (m_traits.callKind(calls.name[next]) == CallKind::Sync &&
            (cursor.lastSync == kNone || cursor.lastSync < next)) [[unlikely]]
            cursor.lastSync = next;
    }
    cursor.next = next;
    cursor.outer = outer;
}

EventId IdleCauses::firstUnusualFrom(const Calls& calls, EventId call) const {
    while (call < calls.size() && m_traits.callKind(calls.name[call]) <= CallKind::Enqueue &&
           calls.duration(call) <= thresholds::kDispatchTime)
        ++call;
    return call;
}

Nanos IdleCauses::listActivities(ThreadId thread, Span span) {
    const Calls& calls = m_trace.threads[thread].calls;
    Cursor& cursor = m_cursors[thread];
    Nanos elsewhere = 0;
    m_activities.clear();
    for (Nanos time = span.start; time < span.end;) {
        advance(cursor, calls, time);
        const bool isInCall = cursor.outer != kNone && calls.end[cursor.outer] > time;
        const Nanos nextStart = cursor.next < calls.size() ? calls.start[cursor.next] : span.end;
        const Nanos until = std::min(span.end, isInCall ? calls.end[cursor.outer] : nextStart);
        const EventId call = isInCall && isCudaWork(m_traits.callKind(calls.name[cursor.outer])) ? cursor.outer : kNone;
        if (call == kNone && !m_activities.empty() && m_activities.back().call == kNone)
            m_activities.back().span.end = until;
        else
            m_activities.push_back({{time, until}, call, cursor.lastSync});
        elsewhere += call == kNone ? until - time : 0;
        time = until;
    }
    return elsewhere;
}

void IdleCauses::add(const Stall& stall) {
    if (stall.span.empty())
        return;
    if (!m_pieces.empty() && m_pieces.back().cause == stall.cause && m_pieces.back().call == stall.call &&
        m_pieces.back().range == stall.range)
        m_pieces.back().span.end = stall.span.end;
    else
        m_pieces.push_back(stall);
}

void IdleCauses::addCallTime(ThreadId thread, Span span, Part cause, EventId call) {
    add({span, cause, thread, call, m_trace.nameOf(m_trace.rangeOf(thread, call))});
}

void IdleCauses::addLaunchTime(ThreadId thread, const Activity& activity) {
    Span span = activity.span;
    if (activity.lastSync != kNone) {
        const Nanos refilled =
            std::min(span.end, m_trace.threads[thread].calls.end[activity.lastSync] + thresholds::kDispatchTime);
        if (refilled > span.start) {
            addCallTime(thread, {span.start, refilled}, Part::Sync, activity.lastSync);
            span.start = refilled;
        }
    }
    add({span, Part::Launch, thread});
}

void IdleCauses::addHostTime(ThreadId thread, Span span) {
    const Ranges& ranges = m_trace.threads[thread].ranges;
    forEachInnermost(ranges, span, [&](Span piece, EventId range) {
        if (range == kNone)
            addUnlabelledHostTime(thread, piece);
        else
            add({piece, Part::Host, thread, kNone, ranges.name[range]});
    });
}

/// The launching thread is probably waiting for another one. A range that is as long as the gap says more than one that
/// spans the whole run, so each counts by the share of it that lies in the gap.
void IdleCauses::addUnlabelledHostTime(ThreadId thread, Span span) {
    const Ranges* best = nullptr;
    double bestScore = 0;
    for (const ThreadId other : m_trace.processes[m_rank.process].threads) {
        const Ranges& ranges = m_trace.threads[other].ranges;
        if (other == thread || ranges.empty())
            continue;
        double score = 0;
        forEachInnermost(ranges, span, [&](Span piece, EventId range) {
            if (range != kNone)
                score +=
                    double(piece.length()) * double(ranges.span(range).overlap(span)) / double(ranges.duration(range));
        });
        if (score > bestScore) {
            best = &ranges;
            bestScore = score;
        }
    }
    if (!best)
        return add({span, Part::Host, thread});
    forEachInnermost(*best, span, [&](Span piece, EventId range) {
        add({piece, Part::Host, thread, kNone, range == kNone ? kNoName : best->name[range]});
    });
}

/// Host time that ends in loading code was spent on compiling it. A range that had ended by then, such as a data
/// loader's, keeps its time.
void IdleCauses::blameCompiler(ThreadId thread, Span gap) {
    const Thread& caller = m_trace.threads[thread];
    const auto load = std::find_if(m_pieces.rbegin(), m_pieces.rend(), [&](const Stall& piece) {
        return piece.call != kNone && m_traits.callKind(caller.calls.name[piece.call]) == CallKind::Load;
    });
    if (load == m_pieces.rend() || load->span.start - gap.start < gap.end - load->span.end)
        return;
    Groups<bool> isAroundLoad;
    isAroundLoad[kNoName] = true;
    const RangeRef around = m_trace.rangeOf(thread, load->call);
    for (RangeRef ref = around; ref; ref.range = m_trace.threads[ref.thread].ranges.parent[ref.range])
        isAroundLoad[m_trace.nameOf(ref)] = true;
    for (auto piece = load; piece != m_pieces.rend(); ++piece) {
        if (piece->cause == Part::Host && isAroundLoad.find(piece->range))
            *piece = {piece->span, Part::Load, thread, load->call, load->range};
    }
}

/// Whatever call or range the thread was in, the profiler's own work there is the profiler's.
void IdleCauses::blameProfiler(ThreadId thread, Span gap) {
    const Events& stalls = m_trace.threads[thread].profilerStalls;
    Cursor& cursor = m_cursors[thread];
    while (cursor.profilerStall < stalls.size() && stalls.end[cursor.profilerStall] <= gap.start)
        ++cursor.profilerStall;
    if (cursor.profilerStall == stalls.size() || stalls.start[cursor.profilerStall] >= gap.end)
        return;
    EventId next = cursor.profilerStall;
    for (Stall piece : std::exchange(m_pieces, {})) {
        for (; next < stalls.size() && stalls.start[next] < std::min(piece.span.end, gap.end); ++next) {
            const Span stolen = stalls.span(next).clippedTo(gap).clippedTo(piece.span);
            add({{piece.span.start, stolen.start}, piece.cause, piece.thread, piece.call, piece.range});
            add({stolen, Part::Profiler, thread, kNone, stalls.name[next]});
            piece.span.start = stolen.end;
            if (stalls.end[next] > piece.span.end)
                break;
        }
        add(piece);
    }
}

Span IdleCauses::plainTimeAt(ThreadId thread, Nanos time) {
    static_assert(thresholds::kDispatchTime <= std::min(thresholds::kLazyLoadTime, thresholds::kCompileTime));
    const Calls& calls = m_trace.threads[thread].calls;
    Cursor& cursor = m_cursors[thread];
    EventId& call = cursor.nextUnusual;
    if (call == kNone)
        call = firstUnusualFrom(calls, {});
    for (; call < calls.size() && calls.start[call] < time; call = firstUnusualFrom(calls, call.next())) {
        const bool isSync = m_traits.callKind(calls.name[call]) == CallKind::Sync;
        cursor.unusualUntil = std::max(cursor.unusualUntil, calls.end[call] + (isSync ? thresholds::kDispatchTime : 0));
    }
    Span plain = {cursor.unusualUntil, call < calls.size() ? calls.start[call] : kAllTime.end};
    // A blocking fetch counts as a synchronization too.
    if (cursor.lastSync != kNone)
        plain.start = std::max(plain.start, calls.end[cursor.lastSync] + thresholds::kDispatchTime);
    if (const Events& stalls = m_trace.threads[thread].profilerStalls; cursor.profilerStall < stalls.size())
        plain.end = std::min(plain.end, stalls.start[cursor.profilerStall]);
    return plain;
}

const std::vector<Stall>& IdleCauses::explain(Span gap, EventId op) {
    const Operations& ops = m_rank.ops;
    m_pieces.clear();
    m_plain = {};
    if (m_trace.files.size() > 1 && gap.end <= ops.start[0]) {
        const Nanos known = std::clamp(recordingStart(m_trace, m_rank), gap.start, gap.end);
        add({{std::exchange(gap.start, known), known}, Part::Unknown});
    }
    if (op > 0 && isBlockingFetch(m_trace, m_rank, op.previous())) {
        EventId& lastSync = m_cursors[ops.thread[op.previous()]].lastSync;
        lastSync = lastSync == kNone ? ops.launch[op.previous()] : std::max(lastSync, ops.launch[op.previous()]);
    }
    op = explainingOp(op);
    if (ops.launch[op] == kNone) {
        add({gap, Part::Unknown});
        return m_pieces;
    }
    const ThreadId thread = ops.thread[op];
    const Calls& calls = m_trace.threads[thread].calls;
    const Nanos launched = std::clamp(calls.end[ops.launch[op]], gap.start, gap.end);
    const bool isHostWork = listActivities(thread, {gap.start, launched}) >= thresholds::kDispatchTime;
    for (const Activity& activity : m_activities) {
        Part cause = isHostWork ? Part::Host : Part::Launch;
        if (activity.call != kNone && activity.call == activity.lastSync)
            cause = Part::Sync;
        else if (activity.call != kNone)
            cause = causeOf(m_traits.callKind(calls.name[activity.call]), m_trace.threads[thread], activity.call);
        const bool isSlowReplay = activity.call != kNone && calls.duration(activity.call) > thresholds::kDispatchTime &&
                                  m_traits.callKind(calls.name[activity.call]) == CallKind::Replay;
        if (cause == Part::Launch && !isSlowReplay)
            addLaunchTime(thread, activity);
        else if (cause == Part::Host)
            addHostTime(thread, activity.span);
        else
            addCallTime(thread, activity.span, cause, activity.call);
    }
    add({{launched, gap.end}, Part::Queued, thread});
    blameProfiler(thread, {gap.start, launched});
    if (gap.length() >= thresholds::kCompileTime)
        blameCompiler(thread, {gap.start, launched});
    return m_pieces;
}

} // namespace nsx
