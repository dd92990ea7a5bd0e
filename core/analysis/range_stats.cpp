#include "core/analysis/range_stats.h"

#include "core/base/format.h"
#include "core/base/largest.h"
#include "core/base/parallel.h"

namespace nsx {

void RangeStats::Entry::add(const Entry& other) {
    ranges = {ranges.count + other.ranges.count, ranges.time + other.ranges.time};
    kernels = {kernels.count + other.kernels.count, kernels.time + other.kernels.time};
}

RangeStats rangeStats(const Trace& trace, const Spans& spans, size_t rowsByProcess) {
    RangeStats stats;
    stats.coverage.resize(trace.processes.size());
    if (std::all_of(trace.threads.begin(), trace.threads.end(),
                    [](const Thread& thread) { return thread.ranges.empty(); }))
        return stats;
    // Plain arrays, since there can be as many names as ranges.
    stats.byName.resize(trace.names.size());
    std::vector<Index> places(trace.names.size(), kNone);
    std::vector<RangeStats::OfProcess> entries;
    Largest<RangeStats::OfProcess> largest(rowsByProcess);
    for (Index process = 0; process < trace.processes.size(); ++process) {
        const auto entryOf = [&](NameId name) -> RangeStats::Entry& {
            if (places[name] == kNone) {
                places[name] = Index(entries.size());
                entries.push_back({process, name, {}});
            }
            return entries[places[name]].entry;
        };
        for (const Index thread : trace.processes[process].threads) {
            const Ranges& ranges = trace.threads[thread].ranges;
            ranges.forEachIn(spans, [&](Index range) {
                entryOf(ranges.name[range]).add({{1, ranges.duration(range)}, {}});
            });
        }
        for (const Rank& rank : trace.ranks()) {
            const Operations& ops = rank.ops;
            ops.forEachIn(rank.process == process ? spans : Spans(), [&](Index op) {
                if (!ops.isKernel(op))
                    return;
                stats.coverage[process].first += ops.duration(op);
                if (const Index range = trace.rangeOf(ops, op); range != kNone) {
                    entryOf(trace.threads[ops.thread[op]].ranges.name[range]).add({{}, {1, ops.duration(op)}});
                    stats.coverage[process].second += ops.duration(op);
                }
            });
        }
        for (const RangeStats::OfProcess& one : entries) {
            stats.byName[one.name].add(one.entry);
            largest.offer(one.entry.ranges.time, one);
            places[one.name] = kNone;
        }
        stats.processRows += entries.size();
        entries.clear();
    }
    stats.largestByProcess = largest.take();
    return stats;
}

std::optional<double> nvtxCoveragePercent(const Trace& trace, const Spans& spans) {
    const auto perRank = parallelMap(trace.rankCount, [&](size_t rank) {
        const Operations& ops = trace.devices[rank].ops;
        std::pair<Nanos, Nanos> time;
        ops.forEachIn(spans, [&](Index op) {
            const Nanos duration = ops.isKernel(op) ? ops.duration(op) : 0;
            time.first += duration;
            time.second += trace.rangeOf(ops, op) != kNone ? duration : 0;
        });
        return time;
    });
    double all = 0;
    double covered = 0;
    for (const auto& [rankAll, rankCovered] : perRank) {
        all += double(rankAll);
        covered += double(rankCovered);
    }
    return all > 0 ? std::optional(percentOf(covered, all)) : std::nullopt;
}

std::vector<RangeNode> rangeTree(const Analysis& analysis, std::optional<Index> rank) {
    const Trace& trace = analysis.trace();
    std::vector<RangeNode> nodes;
    Groups<std::optional<Index>> nodeByPath;
    std::vector<std::vector<Index>> nodeOf(trace.threads.size());
    for (Index index = 0; index < trace.threads.size(); ++index) {
        const Thread& thread = trace.threads[index];
        if (rank && thread.process != trace.devices[*rank].process)
            continue;
        const Ranges& ranges = thread.ranges;
        nodeOf[index].resize(ranges.size());
        for (Index range = 0; range < ranges.size(); ++range) {
            const Index parent = ranges.parent[range] == kNone ? kNone : nodeOf[index][ranges.parent[range]];
            const FamilyId family = analysis.run->traits.family(ranges.name[range]);
            std::optional<Index>& node = nodeByPath[pairKey(parent, family)];
            if (!node) {
                node = Index(nodes.size());
                nodes.push_back({family, parent});
            }
            nodeOf[index][range] = *node;
            const Nanos time = ranges.span(range).overlap(analysis.bounds);
            nodes[*node].count += time > 0 ? 1 : 0;
            nodes[*node].host += time;
            nodes[*node].hostSelf += time;
            if (parent != kNone)
                nodes[parent].hostSelf -= time;
        }
    }
    for (Index index = 0; index < trace.rankCount; ++index) {
        const Operations& ops = trace.devices[index].ops;
        ops.forEachIn(rank.value_or(index) == index ? analysis.spans[index] : Spans(), [&](Index op) {
            if (const Index range = trace.rangeOf(ops, op); range != kNone)
                nodes[nodeOf[ops.thread[op]][range]].gpuSelf += ops.duration(op);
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
