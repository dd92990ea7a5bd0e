#include "core/analysis/replay/graph/bursts.h"

#include "core/analysis/thresholds.h"
#include "core/base/containers/search.h"

#include <map>

// A trace does not record who woke a thread. A silence counts as a wait where another thread's work fits it, step
// after step.

namespace nsx {
namespace {

class SleepFinder {
public:
    explicit SleepFinder(GraphDraft& draft) : m_draft(draft), m_run(draft.run), m_bursts(draft) { findLeaders(); }

    void find() {
        for (ThreadId thread; thread < m_isLeader.size(); ++thread) {
            if (m_isLeader[thread]) {
                addHandOvers(thread);
                addSignalled(thread, silencesOf(thread));
            }
        }
        for (ThreadId thread; thread < m_isLeader.size(); ++thread) {
            if (!m_isLeader[thread])
                follow(thread);
        }
        m_draft.graph.sideWork = m_bursts.sideWork();
    }

private:
    Index processOf(ThreadId thread) const { return m_bursts.processOf(thread); }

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
        m_isLeader.resize(m_draft.threads.size());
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
        const Spans& bursts = m_bursts.of(thread);
        Spans silences = bursts.empty() ? Spans() : difference({{m_draft.hostSpan.start, bursts.back().end}}, bursts);
        // The GIL's holder fits a wait for the GIL perfectly, but its result is not needed.
        std::erase_if(silences, [&](Span span) {
            return overlapWith(asleep, span) > 0 || 2 * m_run.hostCode.gilWaitIn(thread, span) > span.length();
        });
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

    struct Candidate {
        Span silence;
        Sleep sleep;
        bool restsOnPromptness = false;
    };

    std::optional<Candidate> sleepEndedBy(const Signal& signal, ThreadId thread, Span silence) const {
        const Sleep all = {{silence.start, signal.time}, signal.thread, signal.time};
        if (!m_bursts.mayWake(signal, thread) || all.span.length() < thresholds::kShortestSleep)
            return std::nullopt;
        if (!signal.burstStart)
            return Candidate{silence, all};
        const Span burst = {*signal.burstStart, signal.time};
        if (processOf(signal.thread) == processOf(thread) && silence.contains(burst) &&
            2 * burst.length() >= silence.length())
            return Candidate{silence, {burst, signal.thread, signal.time}};
        if (!m_bursts.hasGpu(thread) || silence.end - signal.time <= thresholds::kDispatchTime)
            return Candidate{silence, all, true};
        return std::nullopt;
    }

    std::vector<Candidate> candidatesFor(ThreadId thread, const Spans& silences, const Groups<bool>& unrelated) const {
        std::vector<Candidate> candidates;
        for (const Span silence : silences) {
            const std::span<const Signal> latest = m_bursts.signalsUntil(silence.end);
            for (auto signal = latest.rbegin(); signal != latest.rend(); ++signal) {
                if (const std::optional<Candidate> found = sleepEndedBy(*signal, thread, silence);
                    found && !unrelated.find(signal->thread)) {
                    candidates.push_back(*found);
                    break;
                }
            }
        }
        return candidates;
    }

    /// The threads that signal so often that they fit any silence.
    Groups<bool> unrelatedAmong(const std::vector<Candidate>& candidates) const {
        Groups<std::vector<double>> delays;
        for (const Candidate& one : candidates)
            delays[one.sleep.waker].push_back(one.restsOnPromptness ? double(one.silence.end - one.sleep.wakersTime)
                                                                    : 0);
        Groups<bool> unrelated;
        for (const auto& [waker, own] : delays) {
            if (m_bursts.isChance(ThreadId(waker), own))
                unrelated[waker] = true;
        }
        return unrelated;
    }

    /// Returns the silences that no signal explains.
    Spans addSignalled(ThreadId thread, const Spans& silences) {
        std::vector<Candidate> candidates = candidatesFor(thread, silences, {});
        if (const Groups<bool> unrelated = unrelatedAmong(candidates); !unrelated.empty())
            candidates = candidatesFor(thread, silences, unrelated);
        // Any of several ranks may be the last to answer, so all other processes share one vote.
        const auto voteOf = [&](ThreadId waker) {
            return processOf(waker) == processOf(thread) ? uint64_t(waker) : uint64_t(kNone);
        };
        Groups<size_t> votes;
        for (const Candidate& one : candidates)
            ++votes[voteOf(one.sleep.waker)];
        Spans explained;
        for (const Candidate& one : candidates) {
            if (2 * votes[voteOf(one.sleep.waker)] >= m_draft.graph.stretch.size()) {
                add(thread, one.sleep);
                explained.push_back(one.silence);
            }
        }
        return difference(silences, explained);
    }

    /// A thread beside a leader keeps pace with it. Left on its recorded clock, it would hold back their streams.
    void follow(ThreadId thread) {
        if (!m_leaders.contains(processOf(thread))) {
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
    const Bursts m_bursts;
    std::vector<bool> m_isLeader;
    std::map<Index, ThreadId> m_leaders; ///< By process, the first.
    std::map<ThreadId, Spans> m_stillness;
};

} // namespace

void findSleeps(GraphDraft& draft) {
    SleepFinder(draft).find();
    for (GraphDraft::OfThread& thread : draft.threads)
        std::stable_sort(thread.sleeps.begin(), thread.sleeps.end(),
                         [](const Sleep& a, const Sleep& b) { return a.span.start < b.span.start; });
}

} // namespace nsx
