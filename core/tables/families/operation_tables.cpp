#include "core/analysis/stats/operation_stats.h"
#include "core/base/format.h"
#include "core/tables/catalog.h"

namespace nsx {
namespace {

OperationStats& operationsOf(const TableInput& input) {
    return input.once([&] { return operationStats(input.trace, input.spans, kMostRows); });
}

/// One row an operation: what every one has, then `extraCells(rank, op)` under `extraColumns`.
template <typename ExtraCells>
Table eventTable(const Run& run, Largest<OpRef>& events, const std::vector<TableColumn>& extraColumns,
                 const ExtraCells& extraCells) {
    Table table = {{{"name", QT_TR_NOOP("Operation"), Unit::Kernel},
                    {"pid", QT_TR_NOOP("Process"), Unit::Id},
                    {"device_id", nullptr, Unit::Id},
                    {"stream_id", QT_TR_NOOP("Stream"), Unit::Id},
                    {"start_ns", QT_TR_NOOP("Start"), Unit::Clock},
                    {"end_ns", nullptr, Unit::Clock},
                    {"duration_us", QT_TR_NOOP("Duration"), Unit::Us}}};
    table.columns.insert(table.columns.end(), extraColumns.begin(), extraColumns.end());
    const Trace& trace = run.trace;
    Groups<QString> names;
    for (const OpRef ref : events.take()) {
        const Rank& rank = trace.devices[ref.device];
        const Span span = rank.ops.span(ref.op);
        QString& name = names[rank.ops.name[ref.op]];
        if (name.isEmpty())
            name = trace.names.text(rank.ops.name[ref.op]);
        std::vector<Cell> cells = {name,
                                   trace.pidOf(rank),
                                   rank.deviceId,
                                   rank.streams[rank.ops.stream[ref.op]],
                                   span.start + trace.origin,
                                   span.end + trace.origin,
                                   span.length()};
        for (Cell& cell : extraCells(rank, ref.op))
            cells.push_back(std::move(cell));
        table.add({std::move(cells), timeFilter(span), run.traits.category(rank.ops.name[ref.op])});
    }
    table.noteLimit(events.offered());
    return table;
}

/// The longest operations of all kinds.
Table timelineEventTable(const TableInput& input) {
    OperationStats& stats = operationsOf(input);
    return eventTable(input.run, stats.longest, {{"category", QT_TR_NOOP("Category"), Unit::Text}},
                      [&](const Rank& rank, EventId op) {
                          return std::vector<Cell>{categoryKey(input.run.traits.category(rank.ops.name[op]))};
                      });
}

Table copyEventTable(const TableInput& input) {
    OperationStats& stats = operationsOf(input);
    return eventTable(input.run, stats.longestCopies,
                      {{"bytes", QT_TR_NOOP("Size"), Unit::Bytes},
                       {"gbps", QT_TR_NOOP("Bandwidth"), Unit::Gbps},
                       {"host_memory", QT_TR_NOOP("Host memory"), Unit::Text}},
                      [](const Rank& rank, EventId op) {
                          const Transfer& transfer = rank.transferOf(op);
                          return std::vector<Cell>{transfer.bytes,
                                                   ratio(double(transfer.bytes), double(rank.ops.duration(op))),
                                                   hostMemoryName(transfer.host)};
                      });
}

Table launchLatencyTable(const TableInput& input) {
    OperationStats& stats = operationsOf(input);
    Table table =
        eventTable(input.run, stats.slowestLaunches,
                   {{"launch_call_us", QT_TR_NOOP("Launch call"), Unit::Us},
                    {"latency_us", QT_TR_NOOP("Launch latency"), Unit::Us}},
                   [&](const Rank& rank, EventId op) {
                       const Span launch = input.trace.launchSpan(rank.ops, op);
                       return std::vector<Cell>{launch.length(), std::max<Nanos>(0, rank.ops.start[op] - launch.start)};
                   });
    const Durations& latency = stats.launchLatency;
    table.lead = fill("From a launch call to its kernel: median %1, p90 %2, p99 %3, over %4. A long one usually means "
                      "a full queue, which is healthy.",
                      formatDuration(latency.median()), formatDuration(latency.percentile(90)),
                      formatDuration(latency.percentile(99)), counted(latency.totals().count, "kernel"));
    if (table.rows.empty())
        table.note = input.lacking(Message::tr("No kernel has a launch of its own. %1"), Missing::Launches);
    return table;
}

Table launchLatencyHistogramTable(const TableInput& input) {
    const OperationStats& stats = operationsOf(input);
    Table table = {{{"from_us", QT_TR_NOOP("From"), Unit::Us},
                    {"to_us", QT_TR_NOOP("To"), Unit::Us},
                    {"count", QT_TR_NOOP("Kernels"), Unit::Count}}};
    const Histogram histogram = stats.launchLatency.histogram(30);
    for (size_t bin = 0; bin < histogram.counts.size(); ++bin)
        table.add({{histogram.edges[bin], histogram.edges[bin + 1], histogram.counts[bin]}});
    return table;
}

Table streamOverlapTable(const TableInput& input) {
    const Trace& trace = input.trace;
    const OperationStats& stats = operationsOf(input);
    Table table = {{{"rank", QT_TR_NOOP("Rank"), Unit::Id},
                    {"pid", nullptr, Unit::Id},
                    {"stream_count", QT_TR_NOOP("Streams"), Unit::Count},
                    {"operation_time_ms", QT_TR_NOOP("All operations"), Unit::Ms},
                    {"busy_ms", QT_TR_NOOP("Busy"), Unit::Ms},
                    {"overlap_ms", QT_TR_NOOP("Two or more at once"), Unit::Ms},
                    {"overlap_pct", QT_TR_NOOP("Share"), Unit::Percent}}};
    for (RankId i; i < trace.rankCount; ++i) {
        const Rank& rank = trace.devices[i];
        const OperationStats::Concurrency& time = stats.concurrency[i];
        table.add({{rank.number, trace.pidOf(rank), rank.streams.size(), time.sum, time.busy, time.overlapped,
                    percentOf(double(time.overlapped), double(time.busy))}});
    }
    if (table.rows.empty())
        table.note = input.lacking(Message::tr("No streams with kernels. %1"), Missing::CudaEvents);
    return table;
}

Table leadOrNote(const Table& table, const Analysis&) {
    return table.rows.empty() ? Table{.note = table.note} : Table{.lead = table.lead};
}

} // namespace

TableSpecs operationTables() {
    return {
        {.key = "timeline_events", .build = timelineEventTable, .scope = TableScope::Capture, .hasCsv = true},
        {.key = "copy_engine_events",
         .build = copyEventTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .window = {QT_TR_NOOP("Memory"), QT_TR_NOOP("Longest copies"), hasCopies}},
        {.key = "launch_latency_rows",
         .build = launchLatencyTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .report = {.section = "Launch latency", .excerpt = leadOrNote},
         .window = {QT_TR_NOOP("CUDA calls"), QT_TR_NOOP("Longest launch latencies"), hasLaunches}},
        {.key = "launch_latency_histogram",
         .build = launchLatencyHistogramTable,
         .scope = TableScope::Capture,
         .hasCsv = true},
        {.key = "stream_overlap",
         .build = streamOverlapTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .report = {"Stream overlap", 8, "tables/stream_overlap.csv"}},
    };
}

} // namespace nsx
