#include "core/analysis/operation_stats.h"

#include "core/base/parallel.h"

#include <queue>

namespace nsx {
namespace {

OperationStats deviceStats(const Trace& trace, Index device, const Spans& spans, size_t rows) {
    const Operations& ops = trace.devices[device].ops;
    OperationStats stats = {Largest<OpRef>(rows), Largest<OpRef>(rows), {}, Largest<OpRef>(rows)};
    OperationStats::Concurrency concurrency;
    // The latest end so far, and how far two operations are known to have run at once.
    Nanos busyUntil = kAllTime.start;
    Nanos doubleUntil = kAllTime.start;
    ops.forEachIn(spans, [&](Index op) {
        const Span span = ops.span(op);
        stats.longest.offer(span.length(), {device, op});
        if (ops.isTransfer(op))
            stats.longestCopies.offer(span.length(), {device, op});
        if (ops.kind[op] == OpKind::Kernel && ops.launch[op] != kNone) {
            const Nanos latency = std::max<Nanos>(0, span.start - trace.launchSpan(ops, op).start);
            stats.launchLatency.add(latency);
            stats.slowestLaunches.offer(latency, {device, op});
        }
        concurrency.sum += span.length();
        concurrency.busy += span.overlap({busyUntil, kAllTime.end});
        concurrency.overlapped += span.overlap({doubleUntil, busyUntil});
        doubleUntil = std::max(doubleUntil, std::min(busyUntil, span.end));
        busyUntil = std::max(busyUntil, span.end);
    });
    stats.concurrency = {concurrency};
    return stats;
}

/// Merges the ranks' kernels by start.
std::optional<KernelGaps> gapsOf(const std::vector<const Rank*>& ranks, Span within, size_t rows) {
    std::vector<Index> next;
    using Head = std::pair<Nanos, size_t>;
    std::priority_queue<Head, std::vector<Head>, std::greater<>> heads;
    for (const Rank* rank : ranks) {
        next.push_back(rank->ops.firstFrom(within.start));
        if (next.back() < rank->ops.size())
            heads.emplace(rank->ops.start[next.back()], next.size() - 1);
    }
    std::optional<KernelGaps> gaps;
    Largest<Span> longest(rows);
    while (!heads.empty() && heads.top().first < within.end) {
        const size_t rank = heads.top().second;
        heads.pop();
        const Operations& ops = ranks[rank]->ops;
        const Nanos until = std::min(within.end - 1, heads.empty() ? within.end : heads.top().first);
        Index& op = next[rank];
        for (; op < ops.size() && ops.start[op] <= until; ++op) {
            if (!ops.isKernel(op))
                continue;
            if (!gaps)
                gaps = {ranks[rank]->deviceId, {ops.start[op], ops.start[op]}};
            if (const Span gap = {gaps->window.end, ops.start[op]}; !gap.empty())
                longest.offer(gap.length(), gap);
            gaps->busy += ops.span(op).overlap({gaps->window.end, kAllTime.end});
            gaps->window.end = std::max(gaps->window.end, ops.end[op]);
        }
        if (op < ops.size())
            heads.emplace(ops.start[op], rank);
    }
    if (gaps)
        gaps->longest = longest.take();
    return gaps;
}

} // namespace

OperationStats operationStats(const Trace& trace, const Spans& spans, size_t rows) {
    OperationStats all = {Largest<OpRef>(rows), Largest<OpRef>(rows), {}, Largest<OpRef>(rows)};
    for (OperationStats& one :
         parallelMap(trace.devices.size(), [&](size_t i) { return deviceStats(trace, Index(i), spans, rows); })) {
        all.longest.add(std::move(one.longest));
        all.longestCopies.add(std::move(one.longestCopies));
        all.slowestLaunches.add(std::move(one.slowestLaunches));
        all.launchLatency.add(one.launchLatency);
        all.concurrency.push_back(one.concurrency.front());
    }
    return all;
}

std::optional<OpRef> launchWithLatency(const Analysis& analysis, double latency) {
    const Trace& trace = analysis.trace();
    Largest<OpRef> nearest(1);
    for (Index rank = 0; rank < trace.rankCount; ++rank) {
        const Operations& ops = trace.devices[rank].ops;
        ops.forEachIn(analysis.spans[rank], [&](Index op) {
            if (ops.kind[op] == OpKind::Kernel && ops.launch[op] != kNone)
                nearest.offer(-std::abs(ops.start[op] - trace.launchSpan(ops, op).start - Nanos(latency)), {rank, op});
        });
    }
    return nearest.offered() > 0 ? std::optional(nearest.take().front()) : std::nullopt;
}

std::vector<KernelGaps> kernelGaps(const Trace& trace, const Spans& spans, size_t rows) {
    std::map<int, std::vector<const Rank*>> byDevice;
    for (const Rank& rank : trace.ranks())
        byDevice[rank.deviceId].push_back(&rank);
    std::vector<KernelGaps> devices;
    for (const auto& entry : byDevice) {
        if (auto gaps = gapsOf(entry.second, {spans.front().start, spans.back().end}, rows))
            devices.push_back(std::move(*gaps));
    }
    return devices;
}

} // namespace nsx
