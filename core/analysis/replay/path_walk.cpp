#include "core/analysis/replay/path_walk.h"

#include "core/analysis/replay/sample.h"
#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

Part partOfLag(const Edge& edge) {
    return edge.kind == Edge::BlockingCopy ? Part::CopyCall : edge.isLaunch() ? Part::Launch : Part::Queued;
}

class Walker {
public:
    Walker(const Run& run, const Schedule& schedule, const std::function<void(const PathPiece&)>& visit)
        : m_run(run), m_visit(visit), m_schedule(schedule), m_graph(schedule.graph),
          m_bounds(boundsOfSteps(run, schedule)) {}

    void walk() {
        for (auto last = Index(m_bounds.size()); last > 0; last = m_first) {
            m_step = m_first = last - 1;
            while (m_first > 0 && !followsPause(m_run.steps, m_graph.stretch.first + m_first))
                --m_first;
            while (m_step > m_first && m_graph.steps[m_step].empty())
                --m_step;
            if (!m_graph.steps[m_step].empty())
                walkBack();
        }
    }

private:
    void walkBack() {
        const std::vector<Graph::Share>& shares = m_graph.steps[m_step];
        NodeId node = std::max_element(shares.begin(), shares.end(), [&](auto& a, auto& b) {
                          return m_schedule.timeOf(a.end) < m_schedule.timeOf(b.end);
                      })->end.node;
        m_time = m_bounds[m_step].end;
        while (m_time > m_bounds[m_first].start) {
            const Node& own = m_graph.nodes[node];
            if (!own.isOnHost() || m_graph.launchesKernels[own.owner])
                m_awaitedIn = own.kind == Node::Wake ? own.scope : kNone;
            passTo(m_schedule.end(node), {.node = node, .part = Part::Queued, .isLag = true});
            passTo(m_schedule.end(node) - m_schedule.timing.addedTo(node),
                   {.node = node, .part = Part::CommTransfer, .isLag = true});
            passTo(m_schedule.start(node), {.node = node, .part = own.part},
                   own.kind == Node::Wait && own.part == Part::Sync);
            const Index edge = m_schedule.bindingEdge(node);
            if (edge == kNone)
                return passTo(m_bounds[m_first].start, {.node = node, .isLag = true}, true);
            const Edge& binding = m_graph.edges[edge];
            passTo(m_schedule.end(binding.from), {.node = node, .part = partOfLag(binding), .isLag = true},
                   binding.kind != Edge::BlockingCopy);
            node = binding.from;
        }
    }

    /// Gives `piece` the time from `time` to where the walk stands, step by step.
    void passTo(double time, PathPiece piece, bool mustBeShort = false) {
        const double length = m_time - time;
        if (length <= 0)
            return;
        const double unexplained =
            mustBeShort && length > thresholds::kUnexplainedLag ? 1 - thresholds::kUnexplainedLag / length : 0;
        time = std::max(time, m_bounds[m_first].start);
        while (time < m_time) {
            while (m_step > m_first && m_time <= m_bounds[m_step].start)
                --m_step;
            piece.step = m_step;
            piece.awaitedIn = m_awaitedIn;
            const double until = m_step > m_first ? std::max(time, m_bounds[m_step].start) : time;
            piece.time = std::exchange(m_time, until) - until;
            piece.unexplained = unexplained * piece.time;
            m_visit(piece);
        }
    }

    const Run& m_run;
    const std::function<void(const PathPiece&)>& m_visit;
    const Schedule& m_schedule;
    const Graph& m_graph;
    std::vector<StepBounds> m_bounds;
    Index m_first = 0; ///< The step at which this chain ends.
    Index m_step = 0;
    Index m_awaitedIn = kNone;
    double m_time = 0;
};

} // namespace

std::vector<StepBounds> boundsOfSteps(const Run& run, const Schedule& schedule) {
    const Graph& graph = schedule.graph;
    std::vector<StepBounds> all;
    for (const std::vector<Graph::Share>& shares : graph.steps) {
        const double before = all.empty() ? double(graph.span.start) : all.back().end;
        StepBounds bounds = {before, before};
        if (!shares.empty() && (all.empty() || followsPause(run.steps, graph.stretch.first + all.size()))) {
            bounds.start = schedule.timeOf(shares.front().start);
            for (const Graph::Share& share : shares)
                bounds.start = bounds.end = std::min(bounds.start, schedule.timeOf(share.start));
        }
        for (const Graph::Share& share : shares)
            bounds.end = std::max(bounds.end, schedule.timeOf(share.end));
        all.push_back(bounds);
    }
    return all;
}

void walkPath(const Run& run, const Schedule& schedule, const std::function<void(const PathPiece&)>& visit) {
    Walker(run, schedule, visit).walk();
}

} // namespace nsx
