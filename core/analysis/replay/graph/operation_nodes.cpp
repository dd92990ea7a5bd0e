#include "core/analysis/replay/graph/graph_draft.h"

#include "core/analysis/thresholds.h"
#include "core/base/format.h"

#include <numeric>

namespace nsx {
namespace {

using StepShares = std::vector<std::pair<Index, Span>>;

By<RankId, std::vector<StepShares>> sharesByRank(const GraphDraft& draft) {
    By<RankId, std::vector<StepShares>> shares(draft.run.trace.rankCount);
    const StepStretch stretch = draft.graph.stretch;
    for (Index step = 0; step < stretch.size(); ++step) {
        for (const Step::Share& share : draft.run.steps.list[stretch.first + step].shares)
            shares[share.rank].emplace_back(step, share.span);
    }
    return shares;
}

/// For the operations of one rank, which begin at `op` and are the last nodes so far.
void placeInSteps(GraphDraft& draft, NodeId op, const StepShares& shares) {
    Graph& graph = draft.graph;
    draft.progress.resize(graph.nodes.size());
    const auto workOf = [&](NodeId one) {
        return isCompute(graph.nodes[one].part) ? double(graph.nodes[one].recorded.length()) : 0;
    };
    for (const auto& [step, span] : shares) {
        for (; op < graph.end() && graph.nodes[op].recorded.start < span.start; ++op)
            draft.progress[op] = step;
        const NodeId first = op;
        double all = 0;
        for (; op < graph.end() && graph.nodes[op].recorded.start < span.end; ++op) {
            graph.nodes[op].step = step;
            draft.progress[op] = all += workOf(op);
        }
        for (NodeId inside = first; inside < op; ++inside)
            draft.progress[inside] = step + ratio(draft.progress[inside], all);
    }
    for (; op < graph.end(); ++op)
        draft.progress[op] = double(graph.stretch.size());
}

/// A root or a sender may be done before the last rank comes. It then waited only for the first.
void addCollective(GraphDraft& draft, const Collective& collective, bool needsAll, const std::vector<NodeId>& members) {
    Graph& graph = draft.graph;
    const Nanos last = collective.lastStart;
    const NodeId meeting = graph.add({{last, last}, Node::Meeting, Part::CommWait, collective.lastRank});
    NodeId firstEntry = kNone;
    for (const NodeId op : members) {
        Node entry = graph.nodes[op];
        entry.kind = Node::Entry;
        entry.recorded.end = entry.recorded.start;
        draft.entries[op] = graph.add(entry);
        draft.link(draft.entries[op], meeting, Edge::Partner);
        firstEntry = entry.recorded.start == collective.firstStart ? draft.entries[op] : firstEntry;
    }
    for (const NodeId op : members) {
        Span& span = graph.nodes[op].recorded;
        draft.link(draft.entries[op], op, Edge::OwnEntry);
        if (needsAll || span.end >= last) {
            span.start = std::min(last, span.end);
            draft.link(meeting, op, Edge::Partner, std::max(span.start - last, -thresholds::kClockSkew));
        } else if (firstEntry != kNone && firstEntry != draft.entries[op]) {
            draft.link(firstEntry, op, Edge::Partner);
        }
    }
}

/// One whose partners lie outside the stretch keeps its recorded length.
void addCollectives(GraphDraft& draft) {
    struct Members {
        std::vector<NodeId> ops;
        CommOp kind = CommOp::Other;
    };
    const Collectives& collectives = draft.run.collectives;
    Groups<Members> byCollective;
    for (NodeId op; op < draft.operationsEnd; ++op) {
        const Node& node = draft.graph.nodes[op];
        const CommCall* call = isComm(node.part) ? collectives.calls[node.rank()].find(node.event) : nullptr;
        if (call && call->collective != kNone) {
            byCollective[call->collective].ops.push_back(op);
            byCollective[call->collective].kind = call->kind;
        }
    }
    for (const auto& [index, members] : byCollective) {
        if (members.ops.size() == collectives.matched[index].size)
            addCollective(draft, collectives.matched[index], isBarrier(members.kind), members.ops);
    }
}

} // namespace

void addOperations(GraphDraft& draft) {
    const Run& run = draft.run;
    Graph& graph = draft.graph;
    const auto shares = sharesByRank(draft);
    draft.operationsByProcess.resize(run.trace.processes.size());
    size_t count = 0;
    for (const RankId rank : run.workers) {
        const Operations& ops = run.trace.devices[rank].ops;
        count += ops.firstFrom(graph.span.end) - ops.firstFrom(graph.span.start);
    }
    // An eager operation comes with its launch and the host's time before that.
    graph.nodes.reserve(count * 7 / 2);
    graph.edges.reserve(count * 9 / 2);
    for (const RankId rank : run.workers) {
        const Operations& ops = run.trace.devices[rank].ops;
        std::vector<NodeId>& ofProcess = draft.operationsByProcess[run.trace.devices[rank].process];
        const NodeId first = graph.end();
        ops.forEachIn({graph.span}, [&](EventId op) {
            ofProcess.push_back(
                graph.add({ops.workSpan(op), Node::Operation, run.traits.category(ops.name[op]), rank, op}));
        });
        placeInSteps(draft, first, shares[rank]);
    }
    draft.operationsEnd = graph.end();
    draft.entries.resize(graph.nodes.size());
    std::iota(draft.entries.begin(), draft.entries.end(), NodeId());
    for (std::vector<NodeId>& ops : draft.operationsByProcess)
        std::stable_sort(ops.begin(), ops.end(), [&](NodeId a, NodeId b) { return draft.endOf(a) < draft.endOf(b); });
    addCollectives(draft);
}

} // namespace nsx
