#pragma once

#include "core/analysis/replay/graph/graph.h"

namespace nsx {

/// What a call does to the order of the GPU's work.
enum class CallEffect : uint8_t {
    None,
    RecordsEvent,
    StreamWaits,
    Polls,
    WaitsForEvent,
    WaitsForStream,
    WaitsForDevice
};

/// A call that matters, with any that are nested in it.
struct HostCall {
    ThreadId thread;
    EventId call;
    Span span;
    CallKind kind = CallKind::Other;
    CallEffect effect = CallEffect::None;
    std::span<const NodeId> launched; ///< In order of their starts.
    bool blocks = false;
    bool findsQueueFull = false;
    std::vector<NodeId> awaited;

    /// The others only order streams, and their time counts as the host's own.
    bool hasNode() const { return isCudaWork(kind) || kind == CallKind::UpdateGraph || !launched.empty(); }
};

/// What the call would take with room in the queue, generously.
Nanos usualLaunchTime(const HostCall& call);

/// A time in which a thread only waited for another.
struct Sleep {
    Span span;
    ThreadId waker;
    Nanos wakersTime = 0; ///< How far that one had to come.
};

/// A graph under construction, with what its stages hand on.
struct GraphDraft {
    struct OfThread {
        std::vector<NodeId> launched; ///< By call.
        std::vector<HostCall> calls;
        std::vector<Sleep> sleeps;
        bool launchesKernels = false;
        bool wakesAnother = false;
        NodeId first;
        NodeId last;
    };

    struct Fetch {
        NodeId wait;
        RankId rank;
        Index stepBefore = 0;
    };

    const Run& run;
    Graph graph;
    Span hostSpan;        ///< From the first launch of its operations to the last.
    NodeId operationsEnd; ///< The operations come first.
    /// By operation: the node that its stream starts, which is itself but for a collective.
    By<NodeId, std::vector<NodeId>> entries;
    /// By operation: its step, plus the share of that step's kernel time that is done when it ends.
    By<NodeId, std::vector<double>> progress;
    /// By operation: whether it follows another node of its CUDA graph, and so needs no edge from their launch.
    std::vector<bool> followsSibling;
    By<ThreadId, std::vector<OfThread>> threads;
    std::vector<Fetch> fetches;
    std::vector<std::vector<NodeId>> operationsByProcess; ///< In order of their ends.

    const Operations& opsOf(NodeId op) const { return run.trace.devices[graph.nodes[op].rank()].ops; }
    EventId launchOf(NodeId op) const { return opsOf(op).launch[graph.nodes[op].event]; }
    Nanos launchTimeOf(NodeId op) const { return run.trace.launchTime(opsOf(op), graph.nodes[op].event); }
    Nanos startOf(NodeId op) const { return graph.nodes[entries[op]].recorded.start; }
    Nanos endOf(NodeId node) const { return graph.nodes[node].recorded.end; }
    void link(NodeId from, NodeId to, Edge::Kind kind, Nanos lag = 0) { graph.edges.push_back({from, to, kind, lag}); }
    /// The process's operation that ended last by `time`, of those that were launched by `launchedBy`.
    std::optional<NodeId> lastEnded(Index process, Nanos time, Nanos launchedBy) const;
};

// The stages, in their order.

/// A node for each of the workers' operations, with the entries and meetings of collectives.
void addOperations(GraphDraft& draft);
/// Fills `hostSpan`, and each thread's `launched` and `calls`.
void listCalls(GraphDraft& draft);
/// The edges within and between streams, and what each blocking call waits for.
void linkStreams(GraphDraft& draft);
void findSleeps(GraphDraft& draft);
/// The host's nodes, with their edges to operations, from operations and between threads.
void addThreads(GraphDraft& draft);
void anchorSteps(GraphDraft& draft);
/// Infers the edges that the trace does not record, gives each its lag, and sorts the graph.
void finishEdges(GraphDraft& draft);

/// Where a thread was at `time`. Nothing before its first node.
std::optional<Anchor> anchorOnThread(const GraphDraft& draft, ThreadId thread, Nanos time);

} // namespace nsx
