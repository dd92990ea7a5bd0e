#include "core/analysis/replay/edits/graph_runs.h"

#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"

namespace nsx {
namespace {

enum class Launches : uint8_t { Nothing, Eagerly, Graph };

std::vector<Launches> launchesOf(const Graph& graph) {
    std::vector<Launches> kinds(graph.nodes.size());
    for (const Edge& edge : graph.edges) {
        if (edge.isLaunch())
            kinds[edge.from] = edge.kind == Edge::GraphLaunch ? Launches::Graph : Launches::Eagerly;
    }
    return kinds;
}

/// The code between two launches of one step goes into the graph with them, unless it has a name or is far too long.
bool endsRun(const Node& node, const Node& firstLaunch) {
    if (node.owner != firstLaunch.owner || node.step != firstLaunch.step)
        return true;
    if (node.kind == Node::HostTime)
        return node.isNamedWork || node.part == Part::Load || node.recorded.length() > thresholds::kCompileTime;
    return node.kind != Node::Wake && (node.kind != Node::Call || node.part != Part::Launch);
}

/// From the first launch to the last.
struct LaunchRun {
    NodeId first;
    NodeId last;
    size_t launches = 0;
};

std::vector<LaunchRun> findRuns(const Graph& graph, const std::vector<bool>& gone) {
    const std::vector<Launches> kinds = launchesOf(graph);
    std::vector<LaunchRun> runs;
    bool isOpen = false;
    for (NodeId id; id < graph.end(); ++id) {
        const Node& node = graph.nodes[id];
        if (!node.isOnHost() || gone[id])
            continue;
        isOpen = isOpen && kinds[id] != Launches::Graph && !endsRun(node, graph.nodes[runs.back().first]);
        if (kinds[id] != Launches::Eagerly || node.part != Part::Launch)
            continue;
        if (!std::exchange(isOpen, true))
            runs.push_back({id});
        runs.back().last = id;
        ++runs.back().launches;
    }
    std::erase_if(runs, [](const LaunchRun& run) { return run.launches < thresholds::kFewestGraphedLaunches; });
    return runs;
}

} // namespace

LaunchCosts LaunchCosts::measure(std::span<const Graph> graphs) {
    // A smaller graph's launch is mostly its fixed cost.
    constexpr size_t kFewestNodes = 32;
    double eagerTime = 0;
    double eagerLaunches = 0;
    std::vector<double> perNode;
    std::vector<double> gaps;
    for (const Graph& graph : graphs) {
        for (const LaunchRun& run : findRuns(graph, std::vector<bool>(graph.nodes.size()))) {
            eagerLaunches += double(run.launches - 1);
            for (NodeId node = run.first.next(); node <= run.last; ++node)
                eagerTime += graph.nodes[node].part == Part::Launch ? double(graph.nodes[node].recorded.length()) : 0;
        }
        Groups<size_t> sizes;
        std::vector<NodeId> launchOf(graph.nodes.size(), kNone);
        for (const Edge& edge : graph.edges) {
            if (edge.kind == Edge::InGraph && &edge == &graph.edges[graph.edgesOf[edge.to]])
                gaps.push_back(double(edge.lag));
            if (launchOf[edge.to] != kNone || (edge.kind != Edge::GraphLaunch && edge.kind != Edge::InGraph))
                continue;
            launchOf[edge.to] = edge.kind == Edge::GraphLaunch ? edge.from : launchOf[edge.from];
            ++sizes[launchOf[edge.to]];
        }
        for (const auto& [launch, size] : sizes) {
            if (launch != kNone && size >= kFewestNodes)
                perNode.push_back(double(graph.nodes[size_t(launch)].recorded.length()) / double(size));
        }
    }
    return {ratio(eagerTime, eagerLaunches), perNode.empty() ? thresholds::kGraphLaunchANode : medianOf(perNode),
            gaps.empty() ? thresholds::kGapInGraph : std::max(0.0, medianOf(gaps)), !perNode.empty()};
}

size_t captureRuns(const Graph& graph, const std::vector<bool>& gone, const LaunchCosts& costs, bool isTraced,
                   Timing& timing) {
    enum Place : uint8_t { Outside, First, Inside };
    std::vector<Place> places(graph.nodes.size());
    const std::vector<LaunchRun> runs = findRuns(graph, gone);
    for (const LaunchRun& run : runs) {
        const Node& before = graph.nodes[run.first.previous()];
        const bool hasLeadIn = before.kind == Node::HostTime && before.part == Part::Launch &&
                               before.scope == graph.nodes[run.first].scope &&
                               before.owner == graph.nodes[run.first].owner;
        double eager = 0;
        for (NodeId node = hasLeadIn ? run.first.previous() : run.first; node <= run.last; ++node) {
            eager += std::exchange(timing.durations[node], 0);
            places[node] = Inside;
        }
        places[run.first] = First;
        const double traced = costs.ofGraphNode * double(run.launches);
        timing.durations[run.first] =
            std::min(eager, isTraced ? std::max<double>(traced, thresholds::kUntracedGraphLaunch)
                                     : thresholds::kUntracedGraphLaunch);
    }
    for (const Edge& edge : graph.edges) {
        if (!edge.isLaunch() || places[edge.from] == Outside)
            continue;
        for (Index other = graph.edgesOf[edge.to]; other < graph.edgesOf[edge.to + 1]; ++other) {
            double& lag = timing.lags[other];
            if (graph.edges[other].isLaunch())
                lag = std::clamp<double>(lag, 0, thresholds::kCallTime / 2.0);
            else if (places[edge.from] == Inside)
                lag = std::min(lag, costs.gapInGraph);
        }
    }
    return runs.size();
}

} // namespace nsx
