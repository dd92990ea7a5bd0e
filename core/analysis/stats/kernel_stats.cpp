#include "core/analysis/stats/kernel_stats.h"

#include "core/analysis/replay/replay.h"
#include "core/analysis/stats/grouped_sums.h"
#include "core/base/parallel.h"

namespace nsx {
namespace {

Q_ALWAYS_INLINE uint64_t groupOf(const Run& run, RankId rank, const Operations& ops, EventId op,
                                 HotspotGrouping grouping) {
    switch (grouping) {
    case HotspotGrouping::Kernel: return ops.name[op];
    case HotspotGrouping::Category: return uint64_t(run.traits.category(ops.name[op]));
    case HotspotGrouping::Role: return uint64_t(run.layers[rank].roles[op]);
    case HotspotGrouping::Range: break;
    }
    return run.traits.family(run.trace.nameOf(run.trace.rangeOf(ops, op)));
}

template <typename Sum>
Groups<Sum> sumKernels(const Run& run, const std::vector<Spans>& spans, HotspotGrouping grouping,
                       std::optional<RankId> rank) {
    const std::vector<RankId> ranks = rank ? std::vector{*rank} : run.workers;
    std::vector<Groups<Sum>> perRank = parallelMap(ranks.size(), [&](size_t i) {
        const Operations& ops = run.trace.devices[ranks[i]].ops;
        GroupedSums<Sum> groups;
        const Spans& own = spans[ranks[i]];
        ops.forEachClipped(own, [&](EventId op, Nanos time) {
            if (ops.isTransfer(op))
                return;
            if (!ops.waitsFor.empty())
                time = time == ops.duration(op) ? ops.workTime(op) : overlapWith(own, ops.workSpan(op));
            groups.add(groupOf(run, ranks[i], ops, op, grouping), time);
        });
        return groups.take();
    });
    Groups<Sum> all = perRank.empty() ? Groups<Sum>() : std::move(perRank.front());
    for (size_t i = 1; i < perRank.size(); ++i) {
        for (const auto& [key, sum] : perRank[i])
            all[key].add(sum);
    }
    return all;
}

} // namespace

Hotspots findHotspots(const Run& run, const std::vector<Spans>& spans, HotspotGrouping grouping,
                      std::optional<RankId> rank) {
    Hotspots hotspots = {sumKernels<Durations>(run, spans, grouping, rank)};
    for (const auto& entry : hotspots.groups)
        hotspots.total += totalOf(entry.value);
    return hotspots;
}

Groups<Totals> hotspotTotals(const Run& run, const std::vector<Spans>& spans, HotspotGrouping grouping,
                             std::optional<RankId> rank) {
    return sumKernels<Totals>(run, spans, grouping, rank);
}

Groups<double> timeOnPath(const Analysis& analysis, HotspotGrouping grouping, std::optional<RankId> rank) {
    Groups<double> times;
    for (const CriticalPath::Kernels& kernels : analysis.replay->path.kernels) {
        const Operations& ops = analysis.trace().devices[kernels.rank].ops;
        if (rank.value_or(kernels.rank) == kernels.rank)
            times[groupOf(*analysis.run, kernels.rank, ops, kernels.example, grouping)] += kernels.time;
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
        GroupedSums<Durations> byName;
        ops.forEachClipped(spans[rank], [&](EventId op, Nanos time) {
            if (ops.isKernel(op))
                byName.add(ops.name[op], time);
        });
        return byName.take();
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
