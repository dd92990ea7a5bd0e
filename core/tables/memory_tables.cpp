#include "core/tables/memory_tables.h"

#include "core/base/format.h"

#include <numeric>

namespace nsx {
namespace {

const Message kNoCopies = Message::tr("No copies or memsets. They are captured with `--trace=cuda`.");

EventFilter copiesOf(CopyKind kind) {
    return {EventFilter::Name, QString::fromStdString(transferName(kind))};
}

} // namespace

Table memorySumTable(const CopyClasses& copies) {
    Table table = {{{"operation", QT_TR_NOOP("Operation"), Unit::Text},
                    {"count", QT_TR_NOOP("Count"), Unit::Count},
                    {"total_bytes", QT_TR_NOOP("Size"), Unit::Bytes},
                    {"total_time_ns", QT_TR_NOOP("Time"), Unit::Ns}}};
    std::map<CopyKind, CopyStats> byKind;
    for (const auto& [key, stats] : copies)
        byKind[key.kind].add(stats);
    for (const auto& [kind, stats] : byKind)
        table.add({{copyKindName(kind), stats.count, stats.bytes, stats.time}, copiesOf(kind)});
    table.sortDescending(2);
    if (table.rows.empty())
        table.note = kNoCopies;
    return table;
}

Table copyTable(const CopyClasses& copies) {
    Table table = {{{"operation", QT_TR_NOOP("Operation"), Unit::Text},
                    {"host_memory", QT_TR_NOOP("Host memory"), Unit::Text},
                    {"size_up_to_bytes", QT_TR_NOOP("Each up to"), Unit::Bytes},
                    {"count", QT_TR_NOOP("Count"), Unit::Count},
                    {"total_bytes", QT_TR_NOOP("Size"), Unit::Bytes},
                    {"total_time_ms", QT_TR_NOOP("Time"), Unit::Ms, true},
                    {"gbps", QT_TR_NOOP("Bandwidth"), Unit::Gbps},
                    {"hidden_pct", QT_TR_NOOP("Hidden by compute"), Unit::Percent}}};
    for (const auto& [key, stats] : copies) {
        table.add(
            {{copyKindName(key.kind), hostMemoryName(key.host), key.upTo, stats.count, stats.bytes, stats.time,
              ratio(double(stats.bytes), double(stats.time)), percentOf(double(stats.hidden), double(stats.time))},
             copiesOf(key.kind),
             Part::Copy});
    }
    table.sortDescending(5);
    if (table.rows.empty())
        table.note = kNoCopies;
    return table;
}

Table memoryPeakTable(const Trace& trace, Span span) {
    Table table = {{{"pid", QT_TR_NOOP("Process"), Unit::Id},
                    {"device_id", QT_TR_NOOP("Device"), Unit::Id},
                    {"peak_bytes", QT_TR_NOOP("Peak"), Unit::Bytes},
                    {"peak_at_ns", QT_TR_NOOP("At"), Unit::Clock},
                    {"peak_range", QT_TR_NOOP("The host was in"), Unit::Name},
                    {"end_bytes", QT_TR_NOOP("At the end"), Unit::Bytes}}};
    for (const MemoryPeak& peak : memoryPeaks(trace, span)) {
        const Rank& rank = trace.devices[peak.device];
        table.add({{trace.pidOf(rank), rank.deviceId, int64_t(std::min(peak.bytes, 9e18)), peak.time + trace.origin,
                    peak.range == kNoName ? Cell() : trace.names.text(peak.range), int64_t(std::min(peak.atEnd, 9e18))},
                   timeFilter({peak.time - 5 * kMillisecond, peak.time + 5 * kMillisecond})});
    }
    table.note = table.rows.empty()
                     ? Message::tr("No allocations. Capture with `--cuda-memory-usage=true`.")
                     : Message::tr("What CUDA allocated during the capture, a framework's cache included.");
    return table;
}

Table counterSeriesTable(const Trace& trace, Span span, std::initializer_list<Counter::Role> roles) {
    constexpr size_t kMostPoints = 20'000;
    Table table = {{{"time_ns", QT_TR_NOOP("Time"), Unit::Clock},
                    {"gpu", QT_TR_NOOP("GPU"), Unit::Id},
                    {"pid", QT_TR_NOOP("Process"), Unit::Id},
                    {"counter", QT_TR_NOOP("Counter"), Unit::Text},
                    {"mean", QT_TR_NOOP("Mean"), Unit::Number},
                    {"peak", QT_TR_NOOP("Peak"), Unit::Number}}};
    const auto isWanted = [&](const Counter& counter) {
        return std::find(roles.begin(), roles.end(), counter.role) != roles.end();
    };
    const auto series = size_t(std::count_if(trace.counters.begin(), trace.counters.end(), isWanted));
    for (const Counter& counter : trace.counters) {
        if (!isWanted(counter))
            continue;
        const auto at = [&](Nanos time) {
            return size_t(std::lower_bound(counter.time.begin(), counter.time.end(), time) - counter.time.begin());
        };
        const size_t last = at(span.end);
        const size_t points = std::max<size_t>(1, kMostPoints / series);
        const size_t bin = (last - at(span.start) + points - 1) / points;
        for (size_t first = at(span.start); first < last; first += bin) {
            const double* begin = counter.value.begin() + first;
            const double* end = counter.value.begin() + std::min(last, first + bin);
            table.add({{counter.time[first] + trace.origin, counter.gpu,
                        counter.process ? Cell(trace.processes[*counter.process].pid) : Cell(), counter.name,
                        std::accumulate(begin, end, 0.0) / double(end - begin), *std::max_element(begin, end)}});
        }
    }
    return table;
}

} // namespace nsx
