#include "core/analysis/stats/operation_stats.h"

#include "core/analysis/stats/grouped_sums.h"
#include "core/base/parallel.h"

namespace nsx {
namespace {

OperationStats deviceStats(const Trace& trace, RankId device, const Spans& spans, size_t rows) {
    const Operations& ops = trace.devices[device].ops;
    OperationStats stats = {Largest<OpRef>(rows), Largest<OpRef>(rows), {}, Largest<OpRef>(rows)};
    OperationStats::Concurrency concurrency;
    DurationBatches latencies;
    // The latest end so far, and how far two operations are known to have run at once.
    Nanos busyUntil = kAllTime.start;
    Nanos doubleUntil = kAllTime.start;
    ops.forEachIn(spans, [&](EventId op) {
        const Span span = ops.span(op);
        stats.longest.offer(span.length(), {device, op});
        if (ops.isTransfer(op))
            stats.longestCopies.offer(span.length(), {device, op});
        if (ops.kind[op] == OpKind::Kernel && ops.launch[op] != kNone) {
            const Nanos latency = std::max<Nanos>(0, span.start - trace.launchTime(ops, op));
            latencies.add(latency);
            stats.slowestLaunches.offer(latency, {device, op});
        }
        concurrency.sum += span.length();
        concurrency.busy += span.overlap({busyUntil, kAllTime.end});
        concurrency.overlapped += span.overlap({doubleUntil, busyUntil});
        doubleUntil = std::max(doubleUntil, std::min(busyUntil, span.end));
        busyUntil = std::max(busyUntil, span.end);
    });
    stats.concurrency = {concurrency};
    stats.launchLatency = latencies.take();
    return stats;
}

} // namespace

OperationStats operationStats(const Trace& trace, const Spans& spans, size_t rows) {
    OperationStats all = {Largest<OpRef>(rows), Largest<OpRef>(rows), {}, Largest<OpRef>(rows)};
    for (OperationStats& one :
         parallelMap(trace.devices.size(), [&](size_t i) { return deviceStats(trace, RankId(i), spans, rows); })) {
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
    for (RankId rank; rank < trace.rankCount; ++rank) {
        const Operations& ops = trace.devices[rank].ops;
        ops.forEachIn(analysis.spans[rank], [&](EventId op) {
            if (ops.kind[op] == OpKind::Kernel && ops.launch[op] != kNone)
                nearest.offer(-std::abs(ops.start[op] - trace.launchSpan(ops, op).start - Nanos(latency)), {rank, op});
        });
    }
    return nearest.offered() > 0 ? std::optional(nearest.take().front()) : std::nullopt;
}

} // namespace nsx
