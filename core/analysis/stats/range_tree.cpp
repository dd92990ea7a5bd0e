#include "core/analysis/stats/range_tree.h"

namespace nsx {

std::vector<RangeNode> rangeTree(const Analysis& analysis, std::optional<RankId> rank) {
    const Trace& trace = analysis.trace();
    const Spans covered = analysis.coveredSpans();
    std::vector<RangeNode> nodes;
    Groups<std::optional<Index>> nodeByPath;
    std::vector<std::vector<Index>> nodeOf(trace.threads.size());
    for (ThreadId index; index < trace.threads.size(); ++index) {
        const Thread& thread = trace.threads[index];
        if (rank && thread.process != trace.devices[*rank].process)
            continue;
        const Ranges& ranges = thread.ranges;
        nodeOf[index].resize(ranges.size());
        for (EventId range; range < ranges.size(); ++range) {
            const Index parent = ranges.parent[range] == kNone ? kNone : nodeOf[index][ranges.parent[range]];
            const FamilyId family = analysis.run->traits.family(ranges.name[range]);
            std::optional<Index>& node = nodeByPath[pairKey(parent, family)];
            if (!node) {
                node = Index(nodes.size());
                nodes.push_back({family, parent});
            }
            nodeOf[index][range] = *node;
            const Nanos time = overlapWith(covered, ranges.span(range));
            nodes[*node].count += time > 0 ? 1 : 0;
            nodes[*node].host += time;
            nodes[*node].hostSelf += time;
            if (parent != kNone)
                nodes[parent].hostSelf -= time;
        }
    }
    for (RankId index; index < trace.rankCount; ++index) {
        const Operations& ops = trace.devices[index].ops;
        ops.forEachIn(rank.value_or(index) == index ? analysis.spans[index] : Spans(), [&](EventId op) {
            if (const RangeRef ref = trace.rangeOf(ops, op))
                nodes[nodeOf[ref.thread][ref.range]].gpuSelf += ops.workTime(op);
        });
    }
    for (size_t i = nodes.size(); i-- > 0;) {
        nodes[i].gpu += nodes[i].gpuSelf;
        // Children of two domains can overlap.
        nodes[i].hostSelf = std::max<Nanos>(0, nodes[i].hostSelf);
        if (nodes[i].parent != kNone)
            nodes[nodes[i].parent].gpu += nodes[i].gpu;
    }
    return nodes;
}

} // namespace nsx
