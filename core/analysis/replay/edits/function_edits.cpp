#include "core/analysis/replay/edits/editor.h"

#include "core/analysis/host_code/call_sites.h"
#include "core/analysis/host_code/function_names.h"
#include "core/analysis/host_code/stack_profile.h"

// The edits that go by the host's stacks. A node is cut by ranges only, so a function may hold a part of it.

namespace nsx {
namespace {

/// For each node of host time, the share of it in `stacks`: on its own thread, or on the one that it waits for.
By<NodeId, std::vector<double>> sharesIn(const Run& run, const Graph& graph, const StackSet& stacks) {
    By<NodeId, std::vector<double>> shares(graph.nodes.size());
    for (const StackProfile::Follows follows : {StackProfile::Waiter, StackProfile::Awaited}) {
        // Short nodes share their samples, and those between two launches are unlike the rest.
        for (const bool isLaunching : {false, true}) {
            std::vector<NodeId> nodes;
            StackProfile profile(run, follows);
            for (NodeId id; id < graph.end(); ++id) {
                const Node& node = graph.nodes[id];
                if (node.kind == Node::HostTime && (node.part == Part::Launch) == isLaunching) {
                    profile.add(node.thread(), node.recorded);
                    nodes.push_back(id);
                }
            }
            const StackProfile::Portion portion(profile, stacks);
            for (const NodeId id : nodes)
                shares[id] = std::max(shares[id], portion.of(graph.nodes[id].thread(), graph.nodes[id].recorded));
        }
    }
    return shares;
}

/// Whether it is a call that was made in `stacks`, or was launched by one. Samples miss most calls, so by them only a
/// long one counts, and no kernel.
bool isMadeIn(const Run& run, const Node& node, const StackSet& stacks) {
    if (node.kind == Node::Call || node.kind == Node::Wait)
        return stacks[stackOfCall(run, node.thread(), run.trace.threads[node.thread()].calls.span(node.event))];
    if (node.kind != Node::Operation && node.kind != Node::Entry)
        return false;
    const Operations& ops = run.trace.devices[node.rank()].ops;
    return ops.launch[node.event] != kNone && !run.trace.threads[ops.thread[node.event]].frames.empty() &&
           stacks[stackOfCall(run, ops.thread[node.event], run.trace.launchSpan(ops, node.event))];
}

} // namespace

bool Editor::namesFunction(const Edit& edit) const {
    return !edit.range().isEmpty() && !familyNamed(m_run, edit.range());
}

bool Editor::editFunction(const Edit& edit, Work& work) const {
    const Graph& graph = work.graph;
    const ScaleTarget::Kind scaled = ScaleTarget::parse(edit.target).value_or(ScaleTarget()).kind;
    const auto scales = [&](ScaleTarget::Kind kind) { return edit.kind == Edit::Scale && scaled == kind; };
    const std::vector<FunctionId> functions = functionsNamed(m_run, edit.range());
    const StackSet stacks =
        scales(ScaleTarget::WorkIn) ? stacksOwnedBy(m_run, functions) : stacksWithin(m_run, functions);
    const auto shares = sharesIn(m_run, graph, stacks);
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
            time = std::max(0.0, time + (factor - 1) * shares[id] * double(node.recorded.length() - kept));
            isFound = true;
            continue;
        }
        const bool isWait =
            node.kind == Node::Wait && !node.isAtStepEdge && (node.part == Part::Sync || node.part == Part::CopyCall);
        const bool isErased = edit.kind == Edit::Remove || (edit.kind == Edit::NoSync && isWait);
        const bool isScaled =
            node.isOnHost() ? scales(ScaleTarget::HostIn) : scales(ScaleTarget::KernelsIn) && node.part != Part::Copy;
        if (!(isErased || isScaled) || !isMadeIn(m_run, node, stacks))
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
