#include "core/analysis/stats/memory_stats.h"
#include "core/tables/catalog.h"
#include "core/tables/charts/counter_series.h"

namespace nsx {
namespace {

Table memoryPeakTable(const TableInput& input) {
    const Trace& trace = input.trace;
    Table table = {{{"pid", QT_TR_NOOP("Process"), Unit::Id},
                    {"device_id", QT_TR_NOOP("Device"), Unit::Id},
                    {"peak_bytes", QT_TR_NOOP("Peak"), Unit::Bytes},
                    {"peak_at_ns", QT_TR_NOOP("At"), Unit::Clock},
                    {"peak_range", QT_TR_NOOP("The host was in"), Unit::Name},
                    {"end_bytes", QT_TR_NOOP("At the end"), Unit::Bytes}}};
    bool isOfTensors = false;
    for (const MemoryPeak& peak : memoryPeaks(trace, input.hull())) {
        isOfTensors = peak.counter->role == Counter::Tensors;
        const Rank& rank = trace.devices[peak.device];
        table.add({{trace.pidOf(rank), rank.deviceId, int64_t(std::min(peak.bytes, 9e18)), peak.time + trace.origin,
                    peak.range == kNoName ? Cell() : trace.names.text(peak.range), int64_t(std::min(peak.atEnd, 9e18))},
                   timeFilter({peak.time - 5 * kMillisecond, peak.time + 5 * kMillisecond})});
    }
    table.note = table.rows.empty() ? input.lacking(Message::tr("No allocations. %1"), Missing::Allocations)
                 : isOfTensors      ? Message::tr("What tensors hold, without the allocator's cache.")
                               : Message::tr("What CUDA allocated during the capture, a framework's cache included.");
    return table;
}

Table memorySeriesTable(const TableInput& input) {
    return counterSeriesTable(input.trace, input.hull(), {Counter::Allocated, Counter::Tensors, Counter::Reserved});
}

} // namespace

TableSpecs allocationTables() {
    return {
        {.key = "memory_peaks",
         .build = memoryPeakTable,
         .scope = TableScope::Capture,
         .json = {"/metrics/memory/peaks"},
         .report = {"Memory", 8, "report.json"},
         .window = {QT_TR_NOOP("Memory"), QT_TR_NOOP("Allocated memory"), hasAllocations}},
        {.key = "memory_timeseries", .build = memorySeriesTable, .scope = TableScope::Capture, .hasCsv = true},
    };
}

} // namespace nsx
