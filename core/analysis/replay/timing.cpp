#include "core/analysis/replay/timing.h"

#include <numeric>

namespace nsx {

Timing::Timing(const Graph& graph) : durations(graph.nodes.size()), lags(graph.edges.size()) {
    std::transform(graph.nodes.begin(), graph.nodes.end(), durations.begin(),
                   [](const Node& node) { return double(node.recorded.length()); });
    std::transform(graph.edges.begin(), graph.edges.end(), lags.begin(),
                   [](const Edge& edge) { return edge.kind == Edge::StepBefore ? kDropped : double(edge.lag); });
}

Schedule::Schedule(const Graph& of, Timing with) : graph(of), timing(std::move(with)), m_ends(of.nodes.size()) {
    for (const NodeId node : graph.order) {
        double start = Timing::kDropped;
        for (Index edge = graph.edgesOf[node]; edge < graph.edgesOf[node + 1]; ++edge)
            start = std::max(start, allowedBy(edge));
        if (start == Timing::kDropped)
            start = double(graph.nodes[node].recorded.start);
        else if (timing.meeting != Timing::AtLast && graph.nodes[node].kind == Node::Meeting)
            start = meetingTime(node);
        m_ends[node] = start + timing.durations[node] + timing.addedTo(node);
    }
}

double Schedule::timeAfter(NodeId node, double lag) const {
    if (lag >= 0 || lag == Timing::kDropped)
        return m_ends[node] + lag;
    const auto recorded = double(graph.nodes[node].recorded.length());
    const double inside = std::min(-lag, recorded);
    return m_ends[node] + lag + inside - (inside > 0 ? inside * timing.durations[node] / recorded : 0);
}

double Schedule::meetingTime(NodeId node) const {
    std::vector<double> entries;
    for (Index edge = graph.edgesOf[node]; edge < graph.edgesOf[node + 1]; ++edge)
        entries.push_back(allowedBy(edge));
    std::sort(entries.begin(), entries.end());
    return timing.meeting == Timing::AtMedian
               ? entries[(entries.size() - 1) / 2]
               : std::accumulate(entries.begin(), entries.end(), 0.0) / double(entries.size());
}

Index Schedule::bindingEdge(NodeId node) const {
    Index binding = kNone;
    double latest = Timing::kDropped;
    const bool isEvenedOut = timing.meeting != Timing::AtLast && graph.nodes[node].kind == Node::Meeting;
    for (Index edge = graph.edgesOf[node]; edge < graph.edgesOf[node + 1]; ++edge) {
        if (const double allowed = allowedBy(edge); allowed > latest && (!isEvenedOut || allowed <= end(node))) {
            latest = allowed;
            binding = edge;
        }
    }
    return binding;
}

} // namespace nsx
