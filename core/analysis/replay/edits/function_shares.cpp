#include "core/analysis/replay/edits/function_shares.h"

#include "core/analysis/host_code/call_sites.h"
#include "core/analysis/host_code/function_names.h"
#include "core/analysis/host_code/stack_profile.h"

namespace nsx {
namespace {

/// For each node of host time, the share of it in `stacks`: on its own thread, or on the one that it waits for.
FunctionShares::ByNode sharesIn(const Run& run, const Graph& graph, const StackSet& stacks) {
    FunctionShares::ByNode shares(graph.nodes.size());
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
                shares[id] =
                    std::max(shares[id], float(portion.of(graph.nodes[id].thread(), graph.nodes[id].recorded)));
        }
    }
    return shares;
}

/// Whether it is a call that was made in `stacks`, or was launched by one.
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

const FunctionShares::ByNode& FunctionShares::of(const Run& run, const std::vector<Graph>& graphs, const Graph& graph,
                                                 const QString& function, bool isOwnCode) const {
    const std::lock_guard lock(*m_mutex);
    std::vector<ByNode>& byGraph = m_known[{function, isOwnCode}];
    if (byGraph.empty()) {
        const std::vector<FunctionId> functions = functionsNamed(run, function);
        const StackSet stacks = isOwnCode ? stacksOwnedBy(run, functions) : stacksWithin(run, functions);
        std::vector<ByNode> all;
        for (const Graph& one : graphs) {
            ByNode& shares = all.emplace_back(sharesIn(run, one, stacks));
            for (NodeId id; id < one.end(); ++id)
                shares[id] = isMadeIn(run, one.nodes[id], stacks) ? 1 : shares[id];
        }
        byGraph = std::move(all);
    }
    return byGraph[size_t(&graph - graphs.data())];
}

} // namespace nsx
