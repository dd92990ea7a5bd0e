#include "core/analysis/replay/graph/graph_draft.h"

#include "core/base/containers/search.h"

namespace nsx {

std::optional<NodeId> GraphDraft::lastEnded(Index process, Nanos time, Nanos launchedBy) const {
    constexpr size_t kReach = 64;
    const std::vector<NodeId>& all = operationsByProcess[process];
    const size_t ended = countBefore(all, [&](NodeId op) { return endOf(op) <= time; });
    for (size_t back = 1; back <= std::min(ended, kReach); ++back) {
        if (const NodeId op = all[ended - back]; launchTimeOf(op) <= launchedBy)
            return op;
    }
    return std::nullopt;
}

std::vector<bool> Graph::scopesWithin(FamilyId family) const {
    std::vector<bool> isWithin(scopes.size());
    for (size_t scope = 0; scope < scopes.size(); ++scope)
        isWithin[scope] = scopes[scope].family == family || isWithin[scopes[scope].parent];
    return isWithin;
}

Graph buildGraph(const Run& run, StepStretch stretch) {
    GraphDraft draft = {run, {.stretch = stretch, .span = run.steps.list[stretch.first].span}};
    for (size_t step = stretch.first; step < stretch.last; ++step)
        draft.graph.span = draft.graph.span.unitedWith(run.steps.list[step].span);
    for (const auto stage : {addOperations, listCalls, linkStreams, findSleeps, addThreads, anchorSteps, finishEdges})
        stage(draft);
    return std::move(draft.graph);
}

} // namespace nsx
