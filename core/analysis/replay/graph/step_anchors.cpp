#include "core/analysis/replay/graph/graph_draft.h"

#include <map>

namespace nsx {
namespace {

struct Ends {
    NodeId first = kNone;
    NodeId last = kNone; ///< The one that ends last within the step.
};

/// After a pause a step starts with its label, on the host. Otherwise the GPU decides.
Anchor openingOf(const GraphDraft& draft, NodeId op, Nanos start) {
    const Operations& ops = draft.opsOf(op);
    const EventId event = draft.graph.nodes[op].event;
    if (ops.launch[event] != kNone && draft.run.trace.launchTime(ops, event) >= start) {
        const ThreadId thread = ops.thread[event];
        const NodeId first = draft.threads[thread].first;
        return anchorOnThread(draft, thread, start).value_or(Anchor{first, start - draft.endOf(first)});
    }
    return {draft.entries[op], start - draft.endOf(draft.entries[op])};
}

} // namespace

void anchorSteps(GraphDraft& draft) {
    Graph& graph = draft.graph;
    const auto stepAt = [&](Index step) -> const Step& { return draft.run.steps.list[graph.stretch.first + step]; };
    Groups<Nanos> endTimes;
    for (Index step = 0; step < graph.stretch.size(); ++step) {
        for (const Step::Share& share : stepAt(step).shares)
            endTimes[pairKey(step, share.rank)] = share.span.end;
    }
    Groups<Ends> ends;
    for (NodeId op; op < draft.operationsEnd; ++op) {
        const uint64_t key = pairKey(graph.nodes[op].step, graph.nodes[op].owner);
        Ends& own = ends[key];
        own.first = std::min(own.first, op);
        if (draft.endOf(op) <= endTimes[key] && (own.last == kNone || draft.endOf(op) >= draft.endOf(own.last)))
            own.last = op;
    }

    std::map<RankId, std::pair<Nanos, Anchor>> previous;
    graph.steps.resize(graph.stretch.size());
    for (Index step = 0; step < graph.steps.size(); ++step) {
        for (const Step::Share& share : stepAt(step).shares) {
            const Ends own = ends[pairKey(step, share.rank)];
            if (own.last == kNone)
                continue;
            const auto before = previous.find(share.rank);
            const bool follows = before != previous.end() && before->second.first == share.span.start;
            const Anchor end = {own.last, share.span.end - draft.endOf(own.last)};
            graph.steps[step].push_back(
                {share.rank, follows ? before->second.second : openingOf(draft, own.first, share.span.start), end,
                 !follows});
            previous[share.rank] = {share.span.end, end};
        }
    }
    for (const GraphDraft::Fetch& fetch : draft.fetches) {
        if (const NodeId last = ends[pairKey(fetch.stepBefore, fetch.rank)].last;
            last != kNone && draft.endOf(last) <= draft.endOf(fetch.wait))
            draft.link(last, fetch.wait, Edge::StepBefore);
    }
}

} // namespace nsx
