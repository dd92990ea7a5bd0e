#include "core/analysis/replay/edits/editor.h"

#include "core/analysis/replay/replay.h"

// The edits that go by the host's stacks. A node is cut by ranges only, so a function may hold a part of it.

namespace nsx {

bool Editor::namesFunction(const Edit& edit) const {
    return !edit.range().isEmpty() && !familyNamed(m_run, edit.range());
}

bool Editor::editFunction(const Edit& edit, Work& work) const {
    const Graph& graph = work.graph;
    const ScaleTarget::Kind scaled = ScaleTarget::parse(edit.target).value_or(ScaleTarget()).kind;
    const auto scales = [&](ScaleTarget::Kind kind) { return edit.kind == Edit::Scale && scaled == kind; };
    const auto& shares =
        m_replay.functionShares.of(m_run, m_replay.graphs, graph, edit.range(), scales(ScaleTarget::WorkIn));
    const double factor = edit.value.value_or(0);
    bool isFound = false;
    for (NodeId id; id < graph.end(); ++id) {
        const Node& node = graph.nodes[id];
        double& time = work.timing.durations[id];
        if (node.kind == Node::HostTime) {
            if (shares[id] == 0 || !(edit.kind == Edit::Remove || scales(ScaleTarget::HostIn) ||
                                     (scales(ScaleTarget::WorkIn) && node.part == Part::Host)))
                continue;
            // Of the recorded time, so that two functions of one node can both go.
            const Nanos kept = scales(ScaleTarget::WorkIn) ? m_run.hostCode.gilWaitIn(node.thread(), node.recorded) : 0;
            time = std::max(0.0, time + (factor - 1) * double(shares[id]) * double(node.recorded.length() - kept));
            isFound = true;
            continue;
        }
        const bool isErased = edit.kind == Edit::Remove || (edit.kind == Edit::NoSync && node.isAvoidableWait());
        const bool isScaled =
            node.isOnHost() ? scales(ScaleTarget::HostIn) : scales(ScaleTarget::KernelsIn) && node.part != Part::Copy;
        if (!(isErased || isScaled) || shares[id] == 0)
            continue;
        isFound = true;
        if (isErased)
            work.erase(id);
        else
            time *= factor;
    }
    return isFound;
}

bool Editor::dropGilWaits(Work& work) const {
    bool isFound = false;
    for (NodeId id; id < work.graph.end(); ++id) {
        const Node& node = work.graph.nodes[id];
        const Nanos waited = node.isOnHost() ? m_run.hostCode.gilWaitIn(node.thread(), node.recorded) : 0;
        isFound |= waited > 0;
        work.timing.durations[id] = std::max(0.0, work.timing.durations[id] - double(waited));
    }
    return isFound;
}

} // namespace nsx
