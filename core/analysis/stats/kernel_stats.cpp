#include "core/analysis/stats/kernel_stats.h"

#include "core/analysis/replay/replay.h"
#include "core/base/parallel.h"

namespace nsx {
namespace {

uint64_t groupOf(const Run& run, RankId rank, EventId op, HotspotGrouping grouping) {
    const Operations& ops = run.trace.devices[rank].ops;
    switch (grouping) {
    case HotspotGrouping::Kernel: return ops.name[op];
    case HotspotGrouping::Category: return uint64_t(run.traits.category(ops.name[op]));
    case HotspotGrouping::Role: return uint64_t(run.layers[rank].roles[op]);
    case HotspotGrouping::Range: break;
    }
    return run.traits.family(run.trace.nameOf(run.trace.rangeOf(ops, op)));
}

} // namespace

Hotspots findHotspots(const Run& run, const std::vector<Spans>& spans, HotspotGrouping grouping,
                      std::optional<RankId> rank) {
    const std::vector<RankId> ranks = rank ? std::vector{*rank} : run.workers;
    const auto perRank = parallelMap(ranks.size(), [&](size_t i) {
        const Operations& ops = run.trace.devices[ranks[i]].ops;
        Groups<Durations> groups;
        const Spans& own = spans[ranks[i]];
        ops.forEachClipped(own, [&](EventId op, Nanos time) {
            if (!ops.isTransfer(op))
                groups[groupOf(run, ranks[i], op, grouping)].add(
                    time == ops.duration(op) ? ops.workTime(op) : overlapWith(own, ops.workSpan(op)));
        });
        return groups;
    });
    Hotspots hotspots;
    for (const Groups<Durations>& groups : perRank) {
        for (const auto& [key, durations] : groups) {
            hotspots.groups[key].add(durations);
            hotspots.total += totalOf(durations);
        }
    }
    return hotspots;
}

Groups<double> timeOnPath(const Analysis& analysis, HotspotGrouping grouping, std::optional<RankId> rank) {
    Groups<double> times;
    for (const CriticalPath::Kernels& kernels : analysis.replay->path.kernels) {
        if (rank.value_or(kernels.rank) == kernels.rank)
            times[groupOf(*analysis.run, kernels.rank, kernels.example, grouping)] += kernels.time;
    }
    return times;
}

Groups<ByRole<int64_t>> rolesByKernel(const Analysis& analysis) {
    const Run& run = *analysis.run;
    Groups<ByRole<int64_t>> counts;
    for (const RankId rank : run.workers) {
        const Operations& ops = run.trace.devices[rank].ops;
        const RankLayers& layers = run.layers[rank];
        Groups<std::vector<const RankLayers::Use*>> byLayout;
        for (const RankLayers::Use& use : layers.uses) {
            if (layers.layouts[use.layout].hasRoles &&
                std::binary_search(analysis.steps.begin(), analysis.steps.end(), use.step))
                byLayout[use.layout].push_back(&use);
        }
        for (const auto& [layout, uses] : byLayout) {
            for (EventId op = uses.front()->first; op < uses.front()->last; ++op)
                counts[ops.name[op]][layers.roles[op]] += int64_t(uses.size());
        }
    }
    return counts;
}

KernelStats kernelStats(const Trace& trace, const std::vector<Spans>& spans) {
    const auto perRank = parallelMap(trace.rankCount, [&](size_t rank) {
        const Operations& ops = trace.devices[rank].ops;
        Groups<Durations> byName;
        ops.forEachClipped(spans[rank], [&](EventId op, Nanos time) {
            if (ops.isKernel(op))
                byName[ops.name[op]].add(time);
        });
        return byName;
    });
    KernelStats stats;
    stats.byRankAndName.resize(trace.rankCount);
    for (RankId rank; rank < trace.rankCount; ++rank) {
        for (const auto& [name, durations] : perRank[rank]) {
            stats.byDeviceAndName[pairKey(uint32_t(trace.devices[rank].deviceId), NameId(name))].add(durations);
            stats.byRankAndName[rank][name] = durations.totals();
            stats.all.add(durations.totals());
        }
    }
    return stats;
}

} // namespace nsx
