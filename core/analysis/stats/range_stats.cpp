#include "core/analysis/stats/range_stats.h"

#include "core/base/containers/largest.h"
#include "core/base/format.h"
#include "core/base/parallel.h"

namespace nsx {
namespace {

bool hasKernelTime(const Trace& trace, const Spans& spans) {
    for (const Rank& rank : trace.ranks()) {
        for (EventId op; op < rank.ops.size(); ++op) {
            if (rank.ops.isKernel(op) && overlapWith(spans, rank.ops.span(op)) > 0)
                return true;
        }
    }
    return false;
}

} // namespace

void RangeStats::Entry::add(const Entry& other) {
    ranges.add(other.ranges);
    kernels.add(other.kernels);
}

RangeStats rangeStats(const Trace& trace, const Spans& spans, size_t rowsByProcess) {
    RangeStats stats;
    stats.coverage.resize(trace.processes.size());
    if (std::all_of(trace.threads.begin(), trace.threads.end(), [](const Thread& thread) {
            return thread.ranges.empty() && thread.gilHolds.empty() && thread.gilWaits.empty();
        }))
        return stats;
    // Plain arrays, since there can be as many names as ranges.
    stats.byName.resize(trace.names.size());
    std::vector<Index> places(trace.names.size(), kNone);
    Column<RangeStats::OfProcess> entries;
    Largest<RangeStats::OfProcess> largest(rowsByProcess, [&](const auto& a, const auto& b) {
        return std::pair(a.process, trace.names[a.name]) < std::pair(b.process, trace.names[b.name]);
    });
    for (Index process = 0; process < trace.processes.size(); ++process) {
        const auto entryOf = [&](NameId name) -> RangeStats::Entry& {
            if (places[name] == kNone) {
                places[name] = Index(entries.size());
                entries.append({process, name, {}});
            }
            return entries[places[name]].entry;
        };
        for (const ThreadId thread : trace.processes[process].threads) {
            const Thread& own = trace.threads[thread];
            // `nsys stats` lists the GIL's ranges too.
            for (const Events* ranges : {static_cast<const Events*>(&own.ranges), &own.gilHolds, &own.gilWaits})
                ranges->forEachClipped(spans, [&](EventId range, Nanos time) {
                    entryOf(ranges->name[range]).ranges.add({1, time});
                });
        }
        for (const Rank& rank : trace.ranks()) {
            const Operations& ops = rank.ops;
            // Kernels come in runs of one range, which are summed before they are entered.
            std::optional<NameId> name;
            RangeStats::Amount run;
            const auto enterRun = [&] {
                stats.coverage[process].first += run.time;
                stats.coverage[process].second += name ? run.time : 0;
                if (name)
                    entryOf(*name).kernels.add(run);
                run = {};
            };
            ops.forEachClipped(rank.process == process ? spans : Spans(), [&](EventId op, Nanos time) {
                if (!ops.isKernel(op))
                    return;
                const RangeRef range = trace.rangeOf(ops, op);
                if (const auto own = range ? std::optional(trace.nameOf(range)) : std::nullopt; own != name) {
                    enterRun();
                    name = own;
                }
                run.add({1, time});
            });
            enterRun();
        }
        for (const RangeStats::OfProcess& one : entries) {
            stats.byName[one.name].add(one.entry);
            largest.offer(one.entry.ranges.time, one);
            places[one.name] = kNone;
        }
        stats.processRows += entries.size();
        entries.resize(0);
    }
    stats.largestByProcess = largest.take();
    return stats;
}

std::optional<double> nvtxCoveragePercent(const Trace& trace, const Spans& spans) {
    if (std::all_of(trace.threads.begin(), trace.threads.end(), [](const Thread& one) { return one.ranges.empty(); }))
        return hasKernelTime(trace, spans) ? std::optional(0.0) : std::nullopt;
    const auto perRank = parallelMap(trace.rankCount, [&](size_t rank) {
        const Operations& ops = trace.devices[rank].ops;
        std::pair<Nanos, Nanos> time;
        ops.forEachClipped(spans, [&](EventId op, Nanos inside) {
            const Nanos duration = ops.isKernel(op) ? inside : 0;
            time.first += duration;
            time.second += trace.rangeOf(ops, op) ? duration : 0;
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

} // namespace nsx
