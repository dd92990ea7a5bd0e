#include "core/analysis/stats/memory_stats.h"

namespace nsx {
namespace {

/// The shortest range or operator that any of the process's threads is in.
NameId rangeAt(const Trace& trace, Index process, Nanos time) {
    NameId name = kNoName;
    Nanos shortest = INT64_MAX;
    for (const ThreadId id : trace.processes[process].threads) {
        const Thread& thread = trace.threads[id];
        for (const NestedEvents* list : {static_cast<const NestedEvents*>(&thread.ranges), &thread.operators}) {
            EventId range = list->at(time);
            // Not the one that only allocates for its caller.
            while (list == &thread.operators && range != kNone && list->parent[range] != kNone)
                range = list->parent[range];
            if (range != kNone && list->duration(range) < shortest) {
                shortest = list->duration(range);
                name = list->name[range];
            }
        }
    }
    return name;
}

} // namespace

void CopyStats::add(const CopyStats& other) {
    count += other.count;
    bytes += other.bytes;
    time += other.time;
    hidden += other.hidden;
}

std::map<CopyClass, CopyStats> copyStats(const Run& run, const Spans& spans) {
    std::map<CopyClass, CopyStats> classes;
    const Ledger noCompute;
    for (RankId device; device < run.trace.devices.size(); ++device) {
        const Rank& rank = run.trace.devices[device];
        Ledger::Reader ledger(device < run.trace.rankCount ? run.ledger(device) : noCompute);
        rank.ops.forEachIn(spans, [&](EventId op) {
            if (!rank.ops.isTransfer(op))
                return;
            const Transfer& transfer = rank.transferOf(op);
            int64_t upTo = 4096;
            while (upTo < transfer.bytes)
                upTo *= 16;
            classes[{transfer.kind, transfer.host, upTo}].add(
                {1, transfer.bytes, rank.ops.duration(op), ledger.computeIn(rank.ops.span(op))});
        });
    }
    return classes;
}

std::vector<MemoryPeak> memoryPeaks(const Trace& trace, Span span) {
    std::vector<MemoryPeak> peaks;
    for (RankId device; device < trace.devices.size(); ++device) {
        const Counter* counter = trace.counterOf(trace.devices[device], Counter::Allocated);
        counter = counter ? counter : trace.counterOf(trace.devices[device], Counter::Tensors);
        if (!counter)
            continue;
        const Column<Nanos>& times = counter->time;
        // The sample before the span gives the level at its start.
        const auto first =
            std::max<std::ptrdiff_t>(0, std::upper_bound(times.begin(), times.end(), span.start) - times.begin() - 1);
        const auto last = std::lower_bound(times.begin(), times.end(), span.end) - times.begin();
        if (first >= last)
            continue;
        const auto peak = size_t(std::max_element(counter->value.begin() + first, counter->value.begin() + last) -
                                 counter->value.begin());
        peaks.push_back({counter, device, times[peak], counter->value[peak], counter->value[size_t(last - 1)],
                         rangeAt(trace, trace.devices[device].process, times[peak])});
    }
    return peaks;
}

} // namespace nsx
