#pragma once

#include "core/analysis/replay/graph/graph.h"

namespace nsx {

/// How long each of a graph's nodes takes, and each edge's lag. Edits change only this, never the graph.
struct Timing {
    static constexpr double kDropped = -std::numeric_limits<double>::infinity();
    /// When the ranks of a collective meet.
    enum Meeting { AtLast, AtMean, AtMedian };

    By<NodeId, std::vector<double>> durations;
    std::vector<double> lags;
    /// The all-reduce that an edit has added after an operation. Empty without any.
    By<NodeId, std::vector<double>> added;
    Meeting meeting = AtLast;

    /// As recorded.
    explicit Timing(const Graph& graph);
    double addedTo(NodeId node) const { return added.empty() ? 0 : added[node]; }
};

/// When each node runs under one timing. One pass over the nodes and edges.
class Schedule {
public:
    Schedule(const Graph& of, Timing with);

    const Graph& graph;
    const Timing timing;

    double start(NodeId node) const { return m_ends[node] - timing.durations[node] - timing.addedTo(node); }
    double end(NodeId node) const { return m_ends[node]; }
    double timeOf(Anchor anchor) const { return timeAfter(anchor.node, double(anchor.lag)); }
    /// The earliest start that the edge at `index` allows.
    double allowedBy(Index index) const { return timeAfter(graph.edges[index].from, timing.lags[index]); }
    /// The edge that held the node back; kNone for one that starts a chain.
    Index bindingEdge(NodeId node) const;

private:
    double timeAfter(NodeId node, double lag) const;
    double meetingTime(NodeId node) const;

    By<NodeId, std::vector<double>> m_ends;
};

} // namespace nsx
