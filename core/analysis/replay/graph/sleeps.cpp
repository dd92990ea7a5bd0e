#include "core/analysis/replay/graph/graph_draft.h"

#include "core/analysis/thresholds.h"
#include "core/base/search.h"

#include <map>

// A trace does not record who woke a thread. A silence counts as a wait where another thread's work fits it, step
// after step. A range of the thread's own that is not named as waiting counts as work.

namespace nsx {
namespace {

/// An instant at which a thread may have woken another.
struct Signal {
    Nanos time = 0;
    ThreadId thread;
    std::optional<Nanos> burstStart; ///< Where it ends a burst of work. Otherwise the GPU had kept it waiting.
};

class SleepFinder {
public:
    explicit SleepFinder(GraphDraft& draft) : m_draft(draft), m_run(draft.run), m_bursts(draft.threads.size()) {
        for (ThreadId thread; thread < draft.threads.size(); ++thread)
            listBursts(thread);
        std::stable_sort(m_signals.begin(), m_signals.end(), [](auto& a, auto& b) { return a.time < b.time; });
        findLeaders();
    }

    void find() {
        for (ThreadId thread; thread < m_bursts.size(); ++thread) {
            if (m_isLeader[thread]) {
                addHandOvers(thread);
                addSignalled(thread, silencesOf(thread));
            }
        }
        for (ThreadId thread; thread < m_bursts.size(); ++thread) {
            if (!m_isLeader[thread] && !m_bursts[thread].empty())
                follow(thread);
        }
    }

private:
    Index processOf(ThreadId thread) const { return m_run.trace.threads[thread].process; }
    bool hasGpu(ThreadId thread) const { return m_leaders.contains(processOf(thread)); }

    bool isWork(const Ranges& ranges, EventId range) {
        const bool hasChild = range.next() < ranges.size() && ranges.parent[range.next()] == range;
        if (hasChild || 2 * ranges.duration(range) > m_draft.hostSpan.length())
            return false;
        const FamilyId family = m_run.traits.family(ranges.name[range]);
        std::optional<bool>& verdict = m_isWork[family];
        if (!verdict)
            verdict =
                !m_run.steps.isLabel(family) && !Engines::builtIn().meansWaiting(m_run.traits.families().text(family));
        return *verdict;
    }

    void listBursts(ThreadId thread) {
        std::vector<Span> busy;
        for (const HostCall& call : m_draft.threads[thread].calls) {
            busy.push_back({call.span.start, std::max(call.span.end, call.span.start + 1)});
            if (!call.awaited.empty() && !call.findsQueueFull && call.span.length() >= thresholds::kShortestSleep)
                m_signals.push_back({call.span.end, thread});
        }
        const Ranges& ranges = m_run.trace.threads[thread].ranges;
        ranges.forEachIn({m_draft.hostSpan}, [&](EventId range) {
            if (!isWork(ranges, range))
                return;
            busy.push_back(ranges.span(range).clippedTo(m_draft.hostSpan));
            // A worker that is never idle still answers after each piece.
            if (!m_draft.threads[thread].launchesKernels && ranges.duration(range) >= thresholds::kDispatchTime)
                m_signals.push_back({busy.back().end, thread, busy.back().start});
        });
        Spans& bursts = m_bursts[thread];
        for (const Span span : unionOf(std::move(busy)))
            appendSpan(bursts, !bursts.empty() && span.start - bursts.back().end < thresholds::kShortestSleep
                                   ? Span{bursts.back().end, span.end}
                                   : span);
        for (const Span burst : bursts)
            m_signals.push_back({burst.end, thread, burst.start});
    }

    /// A rank's leader launches the first kernel of most of its steps.
    void findLeaders() {
        std::map<Index, Groups<int>> votes;
        std::optional<uint64_t> previous;
        for (NodeId op; op < m_draft.operationsEnd; ++op) {
            const Node& node = m_draft.graph.nodes[op];
            const Operations& ops = m_draft.opsOf(op);
            if (!ops.isTransfer(node.event) && ops.launch[node.event] != kNone &&
                std::exchange(previous, pairKey(node.owner, node.step)) != pairKey(node.owner, node.step))
                ++votes[node.owner][ops.thread[node.event]];
        }
        m_isLeader.resize(m_bursts.size());
        for (const auto& entry : votes) {
            const auto leader = ThreadId(entry.second.largest().front()->key);
            m_isLeader[leader] = true;
            m_leaders.try_emplace(processOf(leader), leader);
        }
    }

    Spans sleepsOf(ThreadId thread) const {
        std::vector<Span> spans;
        for (const Sleep& sleep : m_draft.threads[thread].sleeps)
            spans.push_back(sleep.span);
        return unionOf(std::move(spans));
    }

    Spans silencesOf(ThreadId thread) const {
        const Spans asleep = sleepsOf(thread);
        Spans silences = difference({{m_draft.hostSpan.start, m_bursts[thread].back().end}}, m_bursts[thread]);
        std::erase_if(silences, [&](Span span) { return overlapWith(asleep, span) > 0; });
        return silences;
    }

    void add(ThreadId thread, const Sleep& sleep) {
        m_draft.threads[thread].sleeps.push_back(sleep);
        m_draft.threads[sleep.waker].wakesAnother = true;
    }

    /// Between two of the leader's calls another thread launches, as autograd's does. The leader's range then only
    /// waits.
    void addHandOvers(ThreadId leader) {
        std::vector<const HostCall*> launches;
        for (const ThreadId other : m_run.trace.processes[processOf(leader)].threads) {
            for (const HostCall& call : m_draft.threads[other].calls) {
                if (other != leader && m_draft.threads[other].launchesKernels && call.hasNode())
                    launches.push_back(&call);
            }
        }
        std::stable_sort(launches.begin(), launches.end(),
                         [](auto* a, auto* b) { return a->span.start < b->span.start; });
        Nanos silentFrom = m_draft.hostSpan.start;
        size_t next = 0;
        for (const HostCall& call : m_draft.threads[leader].calls) {
            if (!call.hasNode())
                continue;
            const Span gap = {std::exchange(silentFrom, call.span.end), call.span.start};
            while (next < launches.size() && launches[next]->span.start < gap.start)
                ++next;
            const size_t first = next;
            while (next < launches.size() && launches[next]->span.end <= gap.end)
                ++next;
            if (next - first < thresholds::kFewestRepeats || gap.length() < thresholds::kDispatchTime)
                continue;
            const Span turn = {launches[first]->span.start, launches[next - 1]->span.end};
            if (m_run.traits.isTraining() || 2 * turn.length() >= gap.length())
                add(leader, {turn, launches[next - 1]->thread, turn.end});
        }
    }

    std::optional<Span> sleepEndedBy(const Signal& signal, ThreadId thread, Span silence) const {
        const bool isNeighbour = processOf(signal.thread) == processOf(thread);
        const Span all = {silence.start, signal.time};
        if (signal.thread == thread || all.length() < thresholds::kShortestSleep)
            return std::nullopt;
        if (!signal.burstStart)
            return all;
        if (!isNeighbour && hasGpu(thread) && hasGpu(signal.thread))
            return std::nullopt;
        const Span burst = {*signal.burstStart, signal.time};
        if (isNeighbour && silence.contains(burst) && 2 * burst.length() >= silence.length())
            return burst;
        const bool isPrompt = silence.end - signal.time <= thresholds::kDispatchTime;
        return isPrompt || !hasGpu(thread) ? std::optional(all) : std::nullopt;
    }

    /// Returns the silences that no signal explains.
    Spans addSignalled(ThreadId thread, const Spans& silences) {
        constexpr size_t kReach = 16;
        // Any of several ranks may be the last to answer, so the vote is only between threads of this process and the
        // rest.
        const auto voteOf = [&](ThreadId waker) {
            return processOf(waker) == processOf(thread) ? uint64_t(waker) : uint64_t(kNone);
        };
        std::vector<std::pair<Span, Sleep>> candidates;
        Groups<size_t> votes;
        for (const Span silence : silences) {
            const size_t count =
                countBefore(m_signals, [&](const Signal& signal) { return signal.time <= silence.end; });
            for (size_t back = 1; back <= std::min(count, kReach); ++back) {
                const Signal& signal = m_signals[count - back];
                if (const std::optional<Span> span = sleepEndedBy(signal, thread, silence)) {
                    candidates.push_back({silence, {*span, signal.thread, signal.time}});
                    ++votes[voteOf(signal.thread)];
                    break;
                }
            }
        }
        Spans explained;
        for (const auto& [silence, sleep] : candidates) {
            if (2 * votes[voteOf(sleep.waker)] >= m_draft.graph.stretch.size()) {
                add(thread, sleep);
                explained.push_back(silence);
            }
        }
        return difference(silences, explained);
    }

    /// A thread beside a leader keeps pace with it. Left on its recorded clock, it would hold back their streams.
    void follow(ThreadId thread) {
        if (!hasGpu(thread)) {
            addSignalled(thread, silencesOf(thread));
            return;
        }
        const ThreadId leader = m_leaders.at(processOf(thread));
        const Spans& still = stillnessOf(leader);
        const auto lastAwake = [&](Nanos time) {
            const size_t at = countBefore(still, [&](Span span) { return span.end < time; });
            return at < still.size() && still[at].start < time ? still[at].start : time;
        };
        Spans unexplained;
        for (const Span silence : silencesOf(thread)) {
            if (lastAwake(silence.end) == silence.end)
                add(thread, {silence, leader, silence.end});
            else
                unexplained.push_back(silence);
        }
        const GraphDraft::OfThread& own = m_draft.threads[thread];
        for (const Span silence : own.launchesKernels ? unexplained : addSignalled(thread, unexplained)) {
            const Nanos awake = lastAwake(silence.end);
            if (!own.launchesKernels && !own.wakesAnother)
                add(thread, {silence, leader, awake});
            else if (awake > silence.start)
                add(thread, {{silence.start, awake}, leader, awake});
        }
    }

    /// When a leader was asleep, or blocked by the GPU.
    const Spans& stillnessOf(ThreadId leader) {
        const auto [entry, isNew] = m_stillness.try_emplace(leader, Spans());
        if (isNew) {
            std::vector<Span> spans = sleepsOf(leader);
            for (const HostCall& call : m_draft.threads[leader].calls) {
                if (call.blocks)
                    spans.push_back(call.span);
            }
            entry->second = unionOf(std::move(spans));
        }
        return entry->second;
    }

    GraphDraft& m_draft;
    const Run& m_run;
    By<ThreadId, std::vector<Spans>> m_bursts;
    std::vector<Signal> m_signals;
    std::vector<bool> m_isLeader;
    std::map<Index, ThreadId> m_leaders; ///< By process, the first.
    std::map<ThreadId, Spans> m_stillness;
    Groups<std::optional<bool>> m_isWork;
};

} // namespace

void findSleeps(GraphDraft& draft) {
    SleepFinder(draft).find();
    for (GraphDraft::OfThread& thread : draft.threads)
        std::stable_sort(thread.sleeps.begin(), thread.sleeps.end(),
                         [](const Sleep& a, const Sleep& b) { return a.span.start < b.span.start; });
}

} // namespace nsx
