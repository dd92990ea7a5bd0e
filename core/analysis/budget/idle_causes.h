#pragma once

#include "core/analysis/names/name_traits.h"
#include "core/analysis/thresholds.h"
#include "core/base/containers/groups.h"

namespace nsx {

/// Time that a GPU lost to the host, with what the host was doing.
struct Stall {
    Span span;
    Part cause = Part::Unknown;
    ThreadId thread;        ///< The launching one.
    EventId call = kNone;   ///< The call at fault, on that thread.
    NameId range = kNoName; ///< The innermost range around that call or, for host work, at that time. For the profiler,
                            ///< the name of its work.
    bool isRelayed = false; ///< It struck another rank, which this one waited for in a collective.
};

/// Explains one rank's gaps, which must be asked for in order of time: it passes over each thread's calls once.
class IdleCauses {
public:
    IdleCauses(const Trace& trace, const NameTraits& traits, const Rank& rank);

    /// The pieces of `gap`, which the operation `op` ends. They cover it exactly, and last until the next call.
    const std::vector<Stall>& explain(Span gap, EventId op);
    /// Where nothing but quick launching fills the gap, when the launch returned: Part::Launch lasts until then, and
    /// Part::Queued after it. Nothing for any other gap. It agrees with `explain` and costs far less, and nearly
    /// every gap of an eager model is such a one.
    Q_ALWAYS_INLINE std::optional<Nanos> endOfPlainLaunching(Span gap, EventId op) {
        const Operations& ops = m_rank.ops;
        if (op == 0 || op < m_lookedAheadTo || ops.isTransfer(op) || ops.isTransfer(op.previous()) ||
            ops.launch[op] == kNone || gap.length() >= thresholds::kDispatchTime)
            return std::nullopt;
        const ThreadId thread = ops.thread[op];
        const Span launching = {gap.start, std::clamp(m_trace.launchSpan(ops, op).end, gap.start, gap.end)};
        if ((thread != m_plain.thread || !m_plain.span.contains(launching)) && !launching.empty()) [[unlikely]] {
            m_plain = {thread, plainTimeAt(thread, launching.end)};
            if (!m_plain.span.contains(launching))
                return std::nullopt;
        }
        m_lookedAheadTo = op;
        return launching.end;
    }

private:
    struct Cursor {
        EventId next;
        EventId outer = kNone; ///< The latest call that is not nested in another.
        EventId lastSync = kNone;
        EventId profilerStall;
        EventId nextUnusual = kNone;         ///< The next call that is no quick launching; kNone until it is sought.
        Nanos unusualUntil = kAllTime.start; ///< How long those before it have an effect.
    };
    struct Activity {
        Span span;
        EventId call;
        EventId lastSync;
    };

    EventId explainingOp(EventId op);
    bool isStrayCopy(EventId op);
    /// Passes the calls that start at `time` or before.
    void advance(Cursor& cursor, const Calls& calls, Nanos time) const;
    EventId firstUnusualFrom(const Calls& calls, EventId call) const;
    /// The time in which nothing unusual affects the thread, from after all that began before `time`. It may be empty.
    Span plainTimeAt(ThreadId thread, Nanos time);
    /// Fills m_activities, and returns the time spent in no call that matters.
    Nanos listActivities(ThreadId thread, Span span);
    void addLaunchTime(ThreadId thread, const Activity& activity);
    void addHostTime(ThreadId thread, Span span);
    void addUnlabelledHostTime(ThreadId thread, Span span);
    void addCallTime(ThreadId thread, Span span, Part cause, EventId call);
    void blameProfiler(ThreadId thread, Span gap);
    void blameCompiler(ThreadId thread, Span gap);
    void add(const Stall& stall);

    const Trace& m_trace;
    const NameTraits& m_traits;
    const Rank& m_rank;
    Groups<Cursor> m_cursors;
    std::vector<bool> m_launchesKernels; ///< By thread; filled when first needed.
    EventId m_lookedAheadTo;
    struct {
        ThreadId thread;
        Span span;
    } m_plain; ///< The last answer of `plainTimeAt`.
    std::vector<Activity> m_activities;
    std::vector<Stall> m_pieces;
};

} // namespace nsx
