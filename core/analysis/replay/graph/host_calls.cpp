#include "core/analysis/replay/graph/graph_draft.h"

#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

CallEffect effectOf(std::string_view name, CallKind kind) {
    const auto has = [name](std::string_view word) { return name.find(word) != name.npos; };
    if (kind == CallKind::Sync)
        return has("Event")    ? CallEffect::WaitsForEvent
               : has("Stream") ? CallEffect::WaitsForStream
                               : CallEffect::WaitsForDevice;
    if (kind == CallKind::Alloc)
        return has("Free") && !has("Async") && !has("Address") ? CallEffect::WaitsForDevice : CallEffect::None;
    if (has("StreamWaitEvent"))
        return CallEffect::StreamWaits;
    if (has("EventRecord") && !has("Node"))
        return CallEffect::RecordsEvent;
    return has("EventQuery") || has("StreamQuery") ? CallEffect::Polls : CallEffect::None;
}

/// Lists the calls of one thread.
class CallLister {
public:
    CallLister(GraphDraft& draft, ThreadId thread)
        : m_draft(draft), m_id(thread), m_thread(draft.run.trace.threads[thread]), m_own(draft.threads[thread]) {}

    void list() {
        const Calls& calls = m_thread.calls;
        m_own.calls.reserve(m_own.launched.size() * 9 / 8);
        calls.forEachIn({m_draft.hostSpan}, [&](EventId call) {
            const CallKind kind = m_draft.run.traits.callKind(calls.name[call]);
            std::optional<CallEffect>& effect = m_effects[calls.name[call]];
            if (!effect)
                effect = effectOf(m_draft.run.trace.names[calls.name[call]], kind);
            if (effect == CallEffect::Polls)
                return poll(call);
            const size_t first = m_nextOp;
            while (m_nextOp < m_own.launched.size() && m_draft.launchOf(m_own.launched[m_nextOp]) <= call)
                ++m_nextOp;
            if (isCudaWork(kind) || kind == CallKind::UpdateGraph || effect != CallEffect::None || first < m_nextOp)
                add({m_id, call, calls.span(call), kind, *effect,
                     std::span(m_own.launched).subspan(first, m_nextOp - first)});
        });
        for (HostCall& call : m_own.calls) {
            call.findsQueueFull = findsQueueFull(call);
            call.blocks = call.effect >= CallEffect::Polls || call.findsQueueFull || isBlockingCopy(call);
        }
    }

private:
    void add(HostCall call) {
        m_failedPolls = 0;
        if (call.hasNode() && m_outer && call.span.start < m_own.calls[*m_outer].span.end) {
            HostCall& outer = m_own.calls[*m_outer];
            outer.span.end = std::max(outer.span.end, call.span.end);
            outer.launched = {outer.launched.data(), outer.launched.size() + call.launched.size()};
            return;
        }
        m_outer = call.hasNode() ? m_own.calls.size() : m_outer;
        m_own.calls.push_back(std::move(call));
    }

    /// Asking until the answer is yes is a wait. A single refusal is an allocator that looks and goes on.
    void poll(EventId call) {
        const Span span = m_thread.calls.span(call);
        if (m_failedPolls > 0 && span.start - m_polling.end > thresholds::kLongestPollGap)
            m_failedPolls = 0;
        m_polling = {m_failedPolls > 0 ? m_polling.start : span.start, span.end};
        if (std::binary_search(m_thread.failedCalls.begin(), m_thread.failedCalls.end(), span.start))
            ++m_failedPolls;
        else if (std::exchange(m_failedPolls, 0) >= thresholds::kFewestRepeats)
            add({m_id, call, m_polling, CallKind::Sync, CallEffect::Polls,
                 std::span(m_own.launched).subspan(m_nextOp, 0)});
    }

    /// By CUDA's "API synchronization behavior": a small copy from pageable memory is staged, and returns at once.
    bool isBlockingCopy(const HostCall& call) const {
        if (call.kind != CallKind::Copy || call.launched.empty())
            return false;
        const Node& op = m_draft.graph.nodes[call.launched.back()];
        const Rank& rank = m_draft.run.trace.devices[op.rank()];
        if (!rank.ops.isTransfer(op.event) || call.span.end < op.recorded.start)
            return false;
        const Transfer& transfer = rank.transferOf(op.event);
        if (transfer.host == HostMemory::Pageable)
            return transfer.kind != CopyKind::HtoD || transfer.bytes > thresholds::kStagedCopyBytes;
        const std::string_view name = m_draft.run.trace.names[m_thread.calls.name[call.call]];
        return transfer.host != HostMemory::NotInvolved && name.find("Async") == name.npos;
    }

    /// Older exports do not say so, but a slow launch far behind the GPU is waiting for room.
    bool findsQueueFull(const HostCall& call) const {
        if (call.launched.empty() || call.span.length() <= thresholds::kBlockedLaunchFactor * usualLaunchTime(call) ||
            isBlockingCopy(call))
            return false;
        bool isNoted = false;
        m_thread.fullQueues.forEachIn({call.span}, [&](EventId) { isNoted = true; });
        const NodeId op = call.launched.front();
        const int64_t ahead =
            int64_t(m_draft.graph.nodes[op].event) - int64_t(m_draft.opsOf(op).firstFrom(call.span.start));
        return isNoted ||
               ahead >= (call.kind == CallKind::Replay ? 2 * int64_t(call.launched.size()) : thresholds::kDeepQueue);
    }

    GraphDraft& m_draft;
    ThreadId m_id;
    const Thread& m_thread;
    GraphDraft::OfThread& m_own;
    Groups<std::optional<CallEffect>> m_effects;
    size_t m_nextOp = 0;
    std::optional<size_t> m_outer;
    size_t m_failedPolls = 0;
    Span m_polling;
};

} // namespace

Nanos usualLaunchTime(const HostCall& call) {
    return call.kind == CallKind::Replay ? thresholds::kLauncherGap + 2 * kMicrosecond * Nanos(call.launched.size())
                                         : thresholds::kCallTime;
}

void listCalls(GraphDraft& draft) {
    const Trace& trace = draft.run.trace;
    draft.threads.resize(trace.threads.size());
    Span& hosts = draft.hostSpan;
    hosts = {draft.graph.span.start, draft.graph.span.start};
    for (NodeId op; op < draft.operationsEnd; ++op) {
        const Operations& ops = draft.opsOf(op);
        const EventId event = draft.graph.nodes[op].event;
        if (ops.launch[event] == kNone)
            continue;
        GraphDraft::OfThread& thread = draft.threads[ops.thread[event]];
        thread.launched.push_back(op);
        thread.launchesKernels |= !ops.isTransfer(event);
        const Span call = trace.launchSpan(ops, event);
        hosts = hosts.unitedWith({call.start, std::max(call.end, call.start + 1)});
    }
    for (ThreadId id; id < trace.threads.size(); ++id) {
        GraphDraft::OfThread& thread = draft.threads[id];
        std::stable_sort(thread.launched.begin(), thread.launched.end(),
                         [&](NodeId a, NodeId b) { return draft.launchOf(a) < draft.launchOf(b); });
        CallLister(draft, id).list();
    }
}

} // namespace nsx
