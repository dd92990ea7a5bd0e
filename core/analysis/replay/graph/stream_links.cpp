#include "core/analysis/replay/graph/graph_draft.h"

#include "core/analysis/thresholds.h"
#include "core/base/containers/search.h"

namespace nsx {
namespace {

/// The operations that whatever comes next on a stream, or waits for an event, must follow.
using Front = std::vector<NodeId>;

void merge(Front& front, const Front& other) {
    // More at once are no queue. The bound keeps the work linear.
    constexpr size_t kLargest = 32;
    for (const NodeId op : other) {
        if (std::find(front.begin(), front.end(), op) == front.end())
            front.push_back(op);
    }
    if (front.size() > kLargest)
        front.erase(front.begin(), front.end() - kLargest);
}

/// Goes through one process's calls in order, as the driver did.
class Driver {
public:
    Driver(GraphDraft& draft, Index process) : m_draft(draft), m_trace(draft.run.trace), m_process(process) {}

    void run() {
        std::vector<HostCall*> calls;
        for (const ThreadId thread : m_trace.processes[m_process].threads) {
            for (HostCall& call : m_draft.threads[thread].calls) {
                calls.push_back(&call);
                m_hasStreamWaits |= call.effect == CallEffect::StreamWaits;
            }
        }
        std::stable_sort(calls.begin(), calls.end(), [](auto* a, auto* b) { return a->span.start < b->span.start; });
        for (const NodeId op : m_draft.operationsByProcess[m_process]) {
            if (m_draft.launchOf(op) == kNone)
                m_unlaunched[streamOf(op)].push_back(op);
        }
        for (auto& entry : m_unlaunched)
            std::reverse(entry.value.begin(), entry.value.end());
        for (HostCall* call : calls)
            take(*call);
        for (const auto& entry : m_unlaunched)
            enqueueUnlaunched(entry.key, kAllTime.end);
    }

private:
    static uint64_t streamKey(int device, int64_t stream) { return pairKey(uint32_t(device), uint32_t(stream)); }

    uint64_t streamOf(NodeId op) const {
        const Node& node = m_draft.graph.nodes[op];
        const Rank& rank = m_trace.devices[node.rank()];
        return streamKey(rank.deviceId, rank.streams[rank.ops.stream[node.event]]);
    }

    const StreamUse* useOf(const HostCall& call) const {
        const Column<StreamUse>& uses = m_trace.threads[call.thread].streamUses;
        const size_t at = countBefore(uses, [&](const StreamUse& use) { return use.call < call.call; });
        return at < uses.size() && uses[at].call == call.call ? &uses[at] : nullptr;
    }

    /// Null where the recording is not in the stretch, or not in the trace.
    const Front* eventOf(const StreamUse* use) const {
        if (!use)
            return nullptr;
        return use->recording != kNone && !m_recordings.empty() ? m_recordings.find(use->recording)
                                                                : m_events.find(use->event);
    }

    Front allFronts() const {
        Front all;
        for (const uint64_t stream : m_recentStreams)
            merge(all, *m_streams.find(stream));
        return all;
    }

    void take(HostCall& call) {
        const StreamUse* use = call.effect == CallEffect::None ? nullptr : useOf(call);
        const bool hasStream = use && use->stream != kUnknownStream;
        const uint64_t stream = hasStream ? streamKey(use->device, use->stream) : 0;
        if (call.effect == CallEffect::RecordsEvent && hasStream) {
            if (use->event != kNone)
                m_events[use->event] = m_streams[stream];
            if (use->recording != kNone)
                m_recordings[use->recording] = m_streams[stream];
        } else if (call.effect == CallEffect::StreamWaits) {
            if (const Front* event = eventOf(use); event && hasStream)
                merge(m_streams[stream], *event);
            else
                merge(hasStream ? m_guessesByStream[stream] : m_guessesByThread[call.thread],
                      event ? *event : allFronts());
        }
        if (call.blocks)
            findAwaited(call, call.effect == CallEffect::WaitsForEvent ? eventOf(use)
                              : hasStream                              ? m_streams.find(stream)
                                                                       : nullptr);
        if (!call.launched.empty())
            launch(call);
    }

    /// `known` is the work of its event or stream. Without that, it is what had ended by the time that the call did.
    void findAwaited(HostCall& call, const Front* known) {
        if (call.findsQueueFull)
            return awaitRoom(call);
        if (call.kind == CallKind::Copy)
            return call.awaited.assign(1, call.launched.back());
        const bool drains = call.effect == CallEffect::WaitsForStream || call.effect == CallEffect::WaitsForDevice;
        Nanos explained = call.span.start;
        for (const NodeId op : known ? *known : drains ? allFronts() : Front()) {
            if (m_draft.endOf(op) <= call.span.end + (known ? thresholds::kClockSkew : 0)) {
                call.awaited.push_back(op);
                explained = std::max(explained, m_draft.endOf(op));
            }
        }
        const Nanos end = call.span.end;
        const std::optional<NodeId> last = m_draft.lastEnded(m_process, end, call.span.start - 1);
        if (last && ((!known && call.awaited.empty()) ||
                     (end - explained > thresholds::kLauncherGap && m_draft.endOf(*last) > explained)))
            call.awaited.push_back(*last);
    }

    /// Room comes as the GPU gets on, which may be in the middle of a graph.
    void awaitRoom(HostCall& call) {
        const Nanos time = call.span.end - usualLaunchTime(call);
        const std::vector<NodeId>& all = m_draft.operationsByProcess[m_process];
        const size_t running = countBefore(all, [&](NodeId op) { return m_draft.endOf(op) <= time; });
        const auto isEarlier = [&](NodeId op) { return m_draft.launchTimeOf(op) < call.span.start; };
        if (running < all.size() && m_draft.startOf(all[running]) < time && isEarlier(all[running]))
            call.awaited.push_back(all[running]);
        else if (const std::optional<NodeId> last = m_draft.lastEnded(m_process, time, call.span.start - 1))
            call.awaited.push_back(*last);
    }

    bool precedes(NodeId before, NodeId op) const {
        return m_draft.startOf(before) <= m_draft.startOf(op) &&
               m_draft.endOf(before) <= m_draft.startOf(op) + thresholds::kStreamOverlap;
    }

    /// What is still running when `op` starts did not hold it back, and stays in the front. Returns whether it follows
    /// another operation of the graph that `graphLaunch` launched.
    bool enqueue(NodeId op, Front& front, const HostCall* graphLaunch = nullptr) {
        bool isInside = false;
        std::erase_if(front, [&](NodeId before) {
            if (!precedes(before, op))
                return false;
            const bool isSibling =
                graphLaunch && std::binary_search(graphLaunch->launched.begin(), graphLaunch->launched.end(), before);
            isInside |= isSibling;
            m_draft.link(before, m_draft.entries[op],
                         isSibling                          ? Edge::InGraph
                         : graphLaunch                      ? Edge::IntoGraph
                         : streamOf(before) == streamOf(op) ? Edge::Stream
                                                            : Edge::OtherStream);
            return true;
        });
        merge(front, {op});
        return isInside;
    }

    void enqueueUnlaunched(uint64_t stream, Nanos until) {
        for (Front& ops = m_unlaunched[stream]; !ops.empty() && m_draft.startOf(ops.back()) < until; ops.pop_back())
            enqueue(ops.back(), m_streams[stream]);
    }

    /// Where the trace does not say what a stream waits for: all that it may be, as far as the times agree.
    void linkGuesses(const HostCall& call, NodeId op) {
        Front guesses = std::exchange(m_guessesByThread[call.thread], {});
        merge(guesses, std::exchange(m_guessesByStream[streamOf(op)], {}));
        std::optional<NodeId>& previous = m_previous[call.thread];
        if (!m_hasStreamWaits && previous && isComm(m_draft.graph.nodes[op].part))
            guesses.push_back(*previous);
        previous = call.launched.back();
        for (const NodeId before : guesses) {
            if (streamOf(before) != streamOf(op) && precedes(before, op))
                m_draft.link(before, m_draft.entries[op], Edge::OtherStream);
        }
    }

    /// A graph's own edges are not recorded. Its nodes follow those that had ended, whatever stream they bear.
    void launch(HostCall& call) {
        const NodeId first = call.launched.front();
        linkGuesses(call, first);
        std::vector<uint64_t> streams;
        Front front;
        for (const NodeId op : call.launched) {
            if (const uint64_t stream = streamOf(op);
                std::find(streams.begin(), streams.end(), stream) == streams.end()) {
                streams.push_back(stream);
                enqueueUnlaunched(stream, m_draft.startOf(op));
                merge(front, m_streams[stream]);
            }
        }
        for (const NodeId op : call.launched) {
            m_draft.followsSibling[op] = enqueue(op, front, call.kind == CallKind::Replay ? &call : nullptr);
        }
        for (const uint64_t stream : streams) {
            m_streams[stream] = front;
            noteUse(stream);
        }
    }

    void noteUse(uint64_t stream) {
        constexpr size_t kMostStreams = 32;
        std::erase(m_recentStreams, stream);
        m_recentStreams.push_back(stream);
        if (m_recentStreams.size() > kMostStreams)
            m_recentStreams.erase(m_recentStreams.begin());
    }

    GraphDraft& m_draft;
    const Trace& m_trace;
    Index m_process;
    bool m_hasStreamWaits = false;
    Groups<Front> m_streams;
    Groups<Front> m_events;
    Groups<Front> m_recordings;
    Groups<Front> m_guessesByStream;
    Groups<Front> m_guessesByThread;
    Groups<Front> m_unlaunched;               ///< By stream, the earliest last.
    Groups<std::optional<NodeId>> m_previous; ///< By thread.
    std::vector<uint64_t> m_recentStreams;
};

} // namespace

void linkStreams(GraphDraft& draft) {
    draft.followsSibling.resize(draft.operationsEnd);
    for (Index process = 0; process < draft.operationsByProcess.size(); ++process) {
        if (!draft.operationsByProcess[process].empty())
            Driver(draft, process).run();
    }
}

} // namespace nsx
