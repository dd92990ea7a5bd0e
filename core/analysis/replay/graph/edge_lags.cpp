#include "core/analysis/replay/graph/graph_draft.h"

#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"

#include <numeric>

namespace nsx {
namespace {

using UsualLags = std::array<Nanos, Edge::OtherStream + 1>;

Nanos slackOf(const Graph& graph, const Edge& edge) {
    return graph.nodes[edge.to].recorded.start - graph.nodes[edge.from].recorded.end;
}

std::span<Edge> edgesTo(Graph& graph, NodeId node) {
    return std::span(graph.edges).subspan(graph.edgesOf[node], graph.edgesOf[node + 1] - graph.edgesOf[node]);
}

/// An operation that starts long after all that it is known to need, and just after another has ended, waited for that.
void inferEdges(GraphDraft& draft) {
    const Graph& graph = draft.graph;
    std::vector<Nanos> least(graph.nodes.size(), kTimeLimit);
    for (const Edge& edge : graph.edges)
        least[edge.to] = std::min(least[edge.to], slackOf(graph, edge));
    for (NodeId op; op < draft.operationsEnd; ++op) {
        const Nanos start = draft.startOf(op);
        if (least[draft.entries[op]] <= thresholds::kHandOverTime)
            continue;
        const std::optional<NodeId> before =
            draft.lastEnded(draft.run.trace.devices[graph.nodes[op].rank()].process, start, start - 1);
        if (before && draft.startOf(*before) < start && start - draft.endOf(*before) <= thresholds::kHandOverTime)
            draft.link(*before, draft.entries[op], Edge::OtherStream);
    }
}

void groupEdges(Graph& graph) {
    graph.edgesOf.assign(graph.nodes.size() + 1, 0);
    for (const Edge& edge : graph.edges)
        ++graph.edgesOf[edge.to + 1];
    std::partial_sum(graph.edgesOf.begin(), graph.edgesOf.end(), graph.edgesOf.begin());
    std::vector<Index> next = graph.edgesOf;
    std::vector<Edge> grouped(graph.edges.size());
    for (const Edge& edge : graph.edges)
        grouped[next[edge.to]++] = edge;
    graph.edges = std::move(grouped);
}

/// From the edges that plainly held their operation back. The rest are an H100's.
UsualLags usualLags(GraphDraft& draft) {
    UsualLags usual = {2 * kMicrosecond,        3 * kMicrosecond, 5 * kMicrosecond, kMicrosecond,
                       thresholds::kGapInGraph, 5 * kMicrosecond, 3 * kMicrosecond};
    std::array<std::vector<double>, usual.size()> seen;
    for (NodeId op; op < draft.operationsEnd; ++op) {
        const std::span<Edge> edges = edgesTo(draft.graph, draft.entries[op]);
        for (Edge& edge : edges)
            edge.lag = slackOf(draft.graph, edge);
        std::sort(edges.begin(), edges.end(),
                  [](const Edge& a, const Edge& b) { return std::tie(a.lag, a.from) < std::tie(b.lag, b.from); });
        if (!edges.empty() && edges[0].lag < thresholds::kUnexplainedLag &&
            (edges.size() == 1 || edges[1].lag - edges[0].lag >= thresholds::kHandOverTime))
            seen[edges[0].kind].push_back(double(edges[0].lag));
    }
    for (size_t kind = 0; kind < usual.size(); ++kind) {
        if (seen[kind].size() >= thresholds::kFewestRepeats)
            usual[kind] = std::llround(medianOf(std::move(seen[kind])));
    }
    return usual;
}

/// Recorded slack on any other edge than the binding one would come back as a delay.
void setLags(GraphDraft& draft) {
    Graph& graph = draft.graph;
    const UsualLags usual = usualLags(draft);
    for (NodeId op; op < draft.operationsEnd; ++op) {
        const std::span<Edge> edges = edgesTo(graph, draft.entries[op]);
        if (edges.empty())
            continue;
        std::swap(edges[0], *std::min_element(edges.begin(), edges.end(), [&](const Edge& a, const Edge& b) {
                      return a.lag - usual[a.kind] < b.lag - usual[b.kind];
                  }));
        for (Edge& edge : edges) {
            edge.lag = &edge == edges.data() ? edge.lag : std::min(edge.lag, usual[edge.kind]);
            // Nothing runs before it is asked for. Where the clocks say so, the replay drifts from the trace.
            edge.lag = std::max(edge.lag, -graph.nodes[edge.from].recorded.length() - thresholds::kClockSkew);
        }
    }
}

/// Depth first, which keeps neighbours together. It stops at a cycle.
void sortNodes(Graph& graph) {
    enum State : uint8_t { Unseen, Open, Done };
    std::vector<State> states(graph.nodes.size());
    std::vector<std::pair<NodeId, Index>> stack;
    graph.order.reserve(graph.nodes.size());
    for (NodeId root; root < graph.end(); ++root) {
        if (states[root] == Unseen)
            stack.emplace_back(root, graph.edgesOf[root]);
        while (!stack.empty()) {
            const NodeId node = stack.back().first;
            const Index edge = stack.back().second++;
            states[node] = Open;
            if (edge == graph.edgesOf[node + 1]) {
                states[node] = Done;
                graph.order.push_back(node);
                stack.pop_back();
            } else if (const NodeId from = graph.edges[edge].from; states[from] == Open) {
                return;
            } else if (states[from] == Unseen) {
                stack.emplace_back(from, graph.edgesOf[from]);
            }
        }
    }
}

} // namespace

void finishEdges(GraphDraft& draft) {
    inferEdges(draft);
    groupEdges(draft.graph);
    setLags(draft);
    sortNodes(draft.graph);
}

} // namespace nsx
