#pragma once

#include "core/analysis/replay/graph/graph_draft.h"

namespace nsx {

/// An instant at which a thread may have woken another.
struct Signal {
    Nanos time = 0;
    ThreadId thread;
    std::optional<Nanos> burstStart; ///< Where it ends a piece of work. Otherwise the GPU had kept it waiting.
};

/// When each thread is seen to be busy: in a call, or in a range that has no other inside and is not a wait.
class Bursts {
public:
    explicit Bursts(const GraphDraft& draft);

    const Spans& of(ThreadId thread) const { return m_bursts[thread]; }
    /// The last few up to `time`, in order.
    std::span<const Signal> signalsUntil(Nanos time) const;
    /// Whether a thread that goes on so long after `waker`'s signals would do so by chance, as they come so often.
    bool isChance(ThreadId waker, const std::vector<double>& delays) const;
    /// Two ranks that merely run in step end their work together too.
    bool mayWake(const Signal& signal, ThreadId thread) const;
    bool hasGpu(ThreadId thread) const { return !m_draft.operationsByProcess[processOf(thread)].empty(); }
    Index processOf(ThreadId thread) const { return m_draft.run.trace.threads[thread].process; }
    /// The busiest of the threads that launch no kernels.
    Graph::SideWork sideWork() const;

private:
    void list();
    void listOf(ThreadId thread);
    bool isWork(ThreadId thread, EventId range) const;
    bool findWaitingRanges(ThreadId thread);

    const GraphDraft& m_draft;
    By<ThreadId, std::vector<Spans>> m_bursts;
    std::vector<Signal> m_signals;
    By<ThreadId, std::vector<size_t>> m_signalCounts;
    mutable Groups<std::optional<bool>> m_isNamedAsWork; ///< By family.
    Groups<bool> m_waitingRanges;                        ///< By thread and family.
};

} // namespace nsx
