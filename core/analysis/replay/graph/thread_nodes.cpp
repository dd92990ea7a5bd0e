#include "core/analysis/replay/graph/graph_draft.h"

#include "core/analysis/thresholds.h"
#include "core/trace/innermost.h"

namespace nsx {
namespace {

class ScopeTable {
public:
    ScopeTable(const Run& run, std::vector<Scope>& scopes) : m_run(run), m_scopes(scopes) {}

    Index of(RangeRef innermost) {
        if (!innermost)
            return 0;
        const Ranges& ranges = m_run.trace.threads[innermost.thread].ranges;
        std::vector<EventId> unknown;
        Index scope = 0;
        for (EventId range = innermost.range; range != kNone && scope == 0; range = ranges.parent[range]) {
            scope = m_byRange[pairKey(innermost.thread, range)];
            if (scope == 0)
                unknown.push_back(range);
        }
        for (auto range = unknown.rbegin(); range != unknown.rend(); ++range) {
            const FamilyId family = m_run.traits.family(ranges.name[*range]);
            Index& child = m_byParent[pairKey(scope, family)];
            if (child == 0) {
                child = Index(m_scopes.size());
                m_scopes.push_back({family, scope});
            }
            scope = m_byRange[pairKey(innermost.thread, *range)] = child;
        }
        return scope;
    }

private:
    const Run& m_run;
    std::vector<Scope>& m_scopes;
    Groups<Index> m_byRange;
    Groups<Index> m_byParent;
};

Part partOfCall(const HostCall& call) {
    switch (call.kind) {
    case CallKind::Sync: return Part::Sync;
    case CallKind::Alloc: return Part::Alloc;
    case CallKind::Copy: return call.blocks && !call.findsQueueFull ? Part::CopyCall : Part::Launch;
    case CallKind::Load:
    case CallKind::UpdateGraph:
    case CallKind::Instantiate: return Part::Load;
    default: return Part::Launch;
    }
}

/// Cuts one thread's time into a chain of nodes.
class ThreadCutter {
public:
    ThreadCutter(GraphDraft& draft, ScopeTable& scopes, ThreadId thread)
        : m_draft(draft), m_graph(draft.graph), m_scopes(scopes), m_id(thread),
          m_thread(draft.run.trace.threads[thread]), m_own(draft.threads[thread]), m_time(draft.hostSpan.start) {
        m_thread.profilerStalls.forEachIn(
            {draft.hostSpan}, [&](EventId stall) { appendSpan(m_stolen, m_thread.profilerStalls.span(stall)); });
    }

    /// Returns the Wake node of each of its sleeps.
    std::vector<NodeId> cut() {
        m_own.first = m_unplaced = m_graph.end();
        for (const HostCall& call : m_own.calls) {
            if (!call.hasNode())
                continue;
            const RangeRef around = m_draft.run.trace.rangeOf(m_id, call.call);
            const Index scope = m_scopes.of(around);
            addGap(call.span.start, around.thread == m_id ? 0 : scope);
            addCall(call, scope);
            m_time = call.span.end;
        }
        if (m_own.wakesAnother)
            addGap(m_draft.hostSpan.end, 0);
        m_own.last = m_graph.end();
        return std::move(m_wakes);
    }

private:
    NodeId append(Node node) {
        const NodeId added = m_graph.add(node);
        if (added > m_own.first)
            m_draft.link(added.previous(), added, Edge::Thread);
        return added;
    }

    /// The profiler's own work inside it becomes a node beside it: after a wait, and before anything else.
    NodeId add(Node node) {
        const Nanos stolen = m_stolen.empty() ? 0 : overlapWith(m_stolen, node.recorded);
        Node profiler = {node.recorded, Node::HostTime, Part::Profiler, m_id, kNone, node.scope};
        if (stolen > 0 && node.kind != Node::Wait) {
            profiler.recorded.end = node.recorded.start += stolen;
            append(profiler);
        }
        if (stolen > 0 && node.kind == Node::Wait) {
            profiler.recorded.start = node.recorded.end -= stolen;
            const NodeId wait = append(node);
            append(profiler);
            return wait;
        }
        if (node.part == Part::Launch && node.kind == Node::Call &&
            node.recorded.length() > thresholds::kLazyLoadTime &&
            m_draft.run.traits.callKind(m_thread.calls.name[node.event]) == CallKind::Launch)
            node.part = Part::Load;
        return append(node);
    }

    /// `waitersScope` stands in where the thread has no range of its own.
    void addGap(Nanos until, Index waitersScope) {
        while (m_wakes.size() < m_own.sleeps.size() && m_own.sleeps[m_wakes.size()].span.end <= until) {
            const Span sleep = m_own.sleeps[m_wakes.size()].span;
            addHostTime({m_time, sleep.start}, waitersScope);
            m_time = std::max(m_time, sleep.end);
            const Index scope = m_scopes.of({m_id, m_thread.ranges.at(sleep.middle())});
            m_wakes.push_back(append({{m_time, m_time}, Node::Wake, Part::Host, m_id, kNone, scope}));
        }
        addHostTime({m_time, until}, waitersScope);
    }

    /// As in the budget, a short time between two calls is the framework's cost of a launch.
    void addHostTime(Span gap, Index waitersScope) {
        const Ranges& ranges = m_thread.ranges;
        const Part part = gap.length() < thresholds::kDispatchTime && m_own.launchesKernels ? Part::Launch : Part::Host;
        forEachInnermost(ranges, gap, [&](Span piece, EventId range) {
            Node node = {piece, Node::HostTime, isCompiling(piece) ? Part::Load : part,
                         m_id,  range,          range == kNone ? waitersScope : m_scopes.of({m_id, range})};
            for (EventId outer = range; outer != kNone && gap.contains(ranges.span(outer));
                 outer = ranges.parent[outer])
                node.isNamedWork = ranges.duration(outer) >= thresholds::kShortestSleep;
            node.part = node.isNamedWork && node.part == Part::Launch ? Part::Host : node.part;
            add(node);
        });
    }

    bool isCompiling(Span piece) const {
        if (piece.length() < thresholds::kCompileTime || m_own.launched.empty())
            return false;
        const RankId rank = m_graph.nodes[m_own.launched.front()].rank();
        return 2 * m_draft.run.ledger(rank).budget(piece)[Part::Load] > piece.length();
    }

    void addCall(const HostCall& call, Index scope) {
        const Node whole = {call.span, Node::Call, partOfCall(call), m_id, call.call, scope};
        if (!call.blocks)
            return addLaunch(call, whole);
        Node launch = whole;
        Node wait = whole;
        if (call.findsQueueFull) {
            wait.recorded.end = launch.recorded.start = call.span.end - usualLaunchTime(call);
        } else if (!call.launched.empty()) {
            const Nanos issued = std::min(
                {call.span.start + thresholds::kCallTime, m_draft.startOf(call.launched.front()), call.span.end});
            wait.recorded.start = launch.recorded.end = std::max(call.span.start, issued);
            addLaunch(call, launch);
        }
        addWait(call, wait);
        if (call.findsQueueFull)
            addLaunch(call, launch);
    }

    void addLaunch(const HostCall& call, Node node) {
        node.launches = !call.launched.empty();
        const NodeId launch = add(node);
        const Edge::Kind kind = call.kind == CallKind::Replay ? Edge::GraphLaunch
                                : node.part == Part::CopyCall ? Edge::BlockingCopy
                                                              : Edge::Launch;
        for (const NodeId op : call.launched) {
            m_graph.nodes[op].scope = m_graph.nodes[m_draft.entries[op]].scope = node.scope;
            if (!m_draft.followsSibling[op])
                m_draft.link(launch, m_draft.entries[op], kind);
            m_progress = m_draft.progress[op];
            m_lastLaunched = op;
        }
        for (; node.launches && m_unplaced < m_graph.end(); ++m_unplaced)
            m_graph.nodes[m_unplaced].step = m_graph.nodes[call.launched.front()].step;
    }

    void addWait(const HostCall& call, Node node) {
        node.kind = Node::Wait;
        for (const NodeId op : call.awaited)
            node.recorded.start = std::clamp(m_draft.endOf(op), node.recorded.start, node.recorded.end);
        // What it waited for ran before the stretch.
        if (node.recorded.start < m_graph.span.start)
            node.recorded.start = std::max(node.recorded.start, node.recorded.end - thresholds::kCallTime);
        const NodeId wait = add(node);
        // A thread that only fetches results is as far as what it waits for.
        if (!m_own.launchesKernels && !call.awaited.empty()) {
            m_lastLaunched = call.awaited.back();
            m_progress = m_draft.progress[m_lastLaunched];
        }
        const double boundary = std::round(m_progress);
        const bool isAtEdge = m_lastLaunched != kNone && !call.findsQueueFull &&
                              std::abs(m_progress - boundary) <= thresholds::kEdgeOfStepShare;
        m_graph.nodes[wait].isAtStepEdge = isAtEdge;
        bool fetches = false;
        for (const NodeId op : call.awaited) {
            const bool isFetched = isAtEdge && call.kind != CallKind::Alloc && m_draft.progress[op] > boundary - 0.5;
            fetches |= isFetched;
            m_draft.link(op, wait, isFetched ? Edge::Fetched : Edge::Awaited,
                         std::min<Nanos>(0, node.recorded.end - m_draft.endOf(op)));
        }
        if (fetches && boundary >= 2)
            m_draft.fetches.push_back({wait, m_graph.nodes[m_lastLaunched].rank(), Index(boundary) - 2});
    }

    GraphDraft& m_draft;
    Graph& m_graph;
    ScopeTable& m_scopes;
    ThreadId m_id;
    const Thread& m_thread;
    GraphDraft::OfThread& m_own;
    Spans m_stolen;
    Nanos m_time;
    std::vector<NodeId> m_wakes;
    NodeId m_unplaced; ///< The first node that has no step yet.
    NodeId m_lastLaunched = kNone;
    double m_progress = 0;
};

bool followsFetch(const Graph& graph, NodeId node) {
    constexpr Index kReach = 8;
    for (Index back = 0; back <= std::min<Index>(node, kReach) && !graph.nodes[node - back].launches; ++back) {
        if (graph.nodes[node - back].isAtStepEdge)
            return graph.nodes[node - back].owner == graph.nodes[node].owner;
    }
    return false;
}

/// A scheduler that waits for a worker's result would, when asynchronous, wait for the one before.
void linkWakes(GraphDraft& draft, ThreadId thread, const std::vector<NodeId>& wakes) {
    NodeId resultBefore = kNone;
    for (size_t i = 0; i < wakes.size(); ++i) {
        const Sleep& sleep = draft.threads[thread].sleeps[i];
        const std::optional<Anchor> waker = anchorOnThread(draft, sleep.waker, sleep.wakersTime);
        if (!waker)
            continue;
        const bool isResult = draft.threads[thread].launched.empty() && draft.threads[sleep.waker].launchesKernels &&
                              followsFetch(draft.graph, waker->node);
        draft.link(waker->node, wakes[i], isResult ? Edge::Fetched : Edge::OtherThread, waker->lag);
        if (isResult && resultBefore != kNone)
            draft.link(resultBefore, wakes[i], Edge::StepBefore);
        resultBefore = isResult ? waker->node : resultBefore;
    }
}

} // namespace

std::optional<Anchor> anchorOnThread(const GraphDraft& draft, ThreadId thread, Nanos time) {
    const auto first = draft.graph.nodes.begin() + draft.threads[thread].first;
    const auto after = std::partition_point(first, draft.graph.nodes.begin() + draft.threads[thread].last,
                                            [time](const Node& node) { return node.recorded.start < time; });
    if (after == first)
        return std::nullopt;
    return Anchor{NodeId(after - 1 - draft.graph.nodes.begin()), std::min<Nanos>(0, time - (after - 1)->recorded.end)};
}

void addThreads(GraphDraft& draft) {
    ScopeTable scopes(draft.run, draft.graph.scopes);
    By<ThreadId, std::vector<std::vector<NodeId>>> wakes(draft.threads.size());
    for (ThreadId thread; thread < draft.threads.size(); ++thread) {
        if (const GraphDraft::OfThread& own = draft.threads[thread]; !own.launched.empty() || own.wakesAnother)
            wakes[thread] = ThreadCutter(draft, scopes, thread).cut();
    }
    for (ThreadId thread; thread < wakes.size(); ++thread) {
        draft.graph.launchesKernels.push_back(draft.threads[thread].launchesKernels);
        linkWakes(draft, thread, wakes[thread]);
    }
}

} // namespace nsx
