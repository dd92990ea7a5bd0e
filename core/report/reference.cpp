#include "core/report/reference.h"

#include "core/analysis/names/short_names.h"
#include "core/base/json.h"
#include "core/base/parallel.h"
#include "core/report/formats/table_files.h"
#include "core/tables/call_tables.h"
#include "core/tables/comm_tables.h"
#include "core/tables/kernel_tables.h"
#include "core/tables/memory_tables.h"
#include "core/tables/operation_tables.h"

namespace nsx {
namespace {

/// The heaviest rows of the other tables, side by side.
Table suspectTable(const Reference& reference) {
    Table table = {{{"kind", QT_TR_NOOP("Kind"), Unit::Text},
                    {"name", QT_TR_NOOP("Name"), Unit::Name},
                    {"total_ms", QT_TR_NOOP("Total"), Unit::Ms},
                    {"count", QT_TR_NOOP("Count"), Unit::Count}}};
    const auto take = [&](const char* kind, const Table& from, const char* name, const char* time, const char* count) {
        for (size_t i = 0; i < std::min<size_t>(2, from.rows.size()); ++i) {
            const std::vector<Cell>& cells = from.rows[i].cells;
            const size_t column = from.columnOf(name);
            const QString text = displayText(cells[column], from.columns[column].unit);
            table.add({{kind, cells[column].isText() ? text : "device " + text, cells[from.columnOf(time)],
                        count ? cells[from.columnOf(count)] : Cell()}});
        }
    };
    take("kernel", reference.kernels, "kernel_name", "total_time_ms", "call_count");
    take("nccl", reference.ncclOps, "op_name", "total_time_ms", "count");
    take("barrier", reference.barriers, "api_name", "total_time_ms", "count");
    take("copy", reference.memorySum, "operation", "total_time_ns", "count");
    take("gpu_idle", reference.idleDevices, "device_id", "idle_ms", nullptr);
    table.sortDescending(2);
    table.note =
        table.rows.empty()
            ? Message::tr("Nothing ran.")
            : Message::tr(
                  "Raw totals over all processes. They overlap and include start-up, so go by \"What to do next\".");
    return table;
}

} // namespace

Reference buildReference(const Analysis& analysis, const ReportOptions& options) {
    const Run& run = *analysis.run;
    const Trace& trace = run.trace;
    const Spans spans = analysis.referenceSpans();
    const std::vector<Spans> byRank(trace.rankCount, spans);
    Reference r;
    parallelRun({
        [&] {
            const KernelStats stats = kernelStats(trace, spans);
            const std::vector<KernelGaps> gaps = kernelGaps(trace, spans, kIdleGapRows);
            r.kernelTime = stats.all.total;
            r.kernels = kernelTable(run, stats, options);
            r.kernelsByPid = kernelsByPidTable(run, stats, options);
            r.launchStorm = launchStormTable(stats, gaps);
            r.tinyKernels = tinyKernelTable(run, stats);
            r.idleDevices = idleDeviceTable(gaps);
            r.idleGaps = idleGapTable(trace, gaps);
        },
        [&] {
            const CallStats stats = callStats(run, spans);
            r.cudaApi = cudaApiTable(trace, stats);
            r.libraryApi = libraryApiTable(trace, stats);
            r.osApi = osApiTable(trace, stats);
            r.sync = syncTable(trace, stats);
            r.syncByPid = syncByPidTable(trace, stats);
            r.barriers = barrierTable(trace, stats);
        },
        [&] {
            OperationStats stats = operationStats(trace, spans, kMostRows);
            r.timelineEvents = timelineEventTable(run, stats);
            r.copyEvents = copyEventTable(run, stats);
            r.launchLatency = launchLatencyTable(run, stats);
            r.launchLatencyHistogram = launchLatencyHistogramTable(stats);
            r.streamOverlap = streamOverlapTable(trace, stats);
            r.launchLatencies = std::move(stats.launchLatency);
        },
        [&] {
            const RangeStats stats = rangeStats(trace, spans, kMostRows);
            r.ranges = rangeTable(trace, stats);
            r.rangesByPid = rangesByPidTable(trace, stats, options);
            r.phases = phaseTables(analysis, stats, options);
            r.rangeKernels = rangeKernelTable(trace, options.hasNvtxKernelMap ? stats : RangeStats());
            r.coveragePercent = options.hasNvtxKernelMap ? nvtxCoveragePercent(trace, spans) : std::nullopt;
        },
        [&] {
            const CommSummary comm = summarizeComm(run, byRank);
            r.ncclOps = ncclOpTable(run, comm);
            r.ncclByPid = ncclByPidTable(run, comm);
            r.rankSkew = rankSkewTable(run, comm);
            r.nvlink = nvlinkTable(run, byRank);
            r.nvlinkSeries = counterSeriesTable(trace, spans.front(), {Counter::NvlinkRx, Counter::NvlinkTx});
        },
        [&] {
            const CopyClasses copies = copyStats(run, spans);
            r.memorySum = memorySumTable(copies);
            r.copies = copyTable(copies);
            r.memoryPeaks = memoryPeakTable(trace, spans.front());
            r.memorySeries = counterSeriesTable(trace, spans.front(), {Counter::Allocated});
            r.roofline = rooflineTable(run, kernelActivity(run, byRank));
        },
    });
    r.suspects = suspectTable(r);
    return r;
}

OutputFiles referenceFiles(const Reference& r) {
    const std::vector<std::pair<const char*, const Table*>> tables = {
        {"kernels", &r.kernels},
        {"kernels_by_pid", &r.kernelsByPid},
        {"gpu_idle_gaps", &r.idleGaps},
        {"sync_by_pid", &r.syncByPid},
        {"nvtx_ranges", &r.ranges},
        {"nvtx_by_pid", &r.rangesByPid},
        {"barriers", &r.barriers},
        {"nccl_ops", &r.ncclOps},
        {"nccl_by_pid", &r.ncclByPid},
        {"nccl_rank_skew", &r.rankSkew},
        {"nvlink_during_nccl", &r.nvlink},
        {"nvlink_timeseries", &r.nvlinkSeries},
        {"timeline_events", &r.timelineEvents},
        {"copy_engine_events", &r.copyEvents},
        {"launch_latency_rows", &r.launchLatency},
        {"launch_latency_histogram", &r.launchLatencyHistogram},
        {"stream_overlap", &r.streamOverlap},
        {"phase_split", &r.phases.split},
        {"roofline", &r.roofline},
        {"cuda_api_sum", &r.cudaApi},
        {"library_api_sum", &r.libraryApi},
        {"osrt_sum", &r.osApi},
        {"cuda_gpu_mem_size_sum", &r.memorySum},
        {"copies", &r.copies},
        {"memory_timeseries", &r.memorySeries}};
    return parallelMap(tables.size(), [&](size_t i) {
        return OutputFile{fill("tables/%1.csv", tables[i].first), toCsv(*tables[i].second)};
    });
}

Json referenceJson(const Reference& r) {
    const auto under = [](const char* key, const Table& table) {
        Json object = {{key, toJson(table)}};
        if (!table.note.isEmpty())
            object["note"] = table.note.english();
        return object;
    };
    Json metrics = {
        {"top_kernels", under("kernels", r.kernels)},
        {"by_pid",
         {{"kernels", under("kernels", r.kernelsByPid)},
          {"sync", under("sync_calls", r.syncByPid)},
          {"nvtx", under("ranges", r.rangesByPid)}}},
        {"gpu_idle", under("devices", r.idleDevices)},
        {"launch_storm", toJson(r.launchStorm).front()},
        {"sync", under("sync_calls", r.sync)},
        {"nvtx", under("ranges", r.ranges)},
        {"nvtx_kernel_time", under("ranges", r.rangeKernels)},
        {"nvtx_phases", under("phases", r.phases.ranges)},
        {"nvtx_kernel_phases", under("phases", r.phases.kernels)},
        {"barriers", under("barriers", r.barriers)},
        {"nccl", under("ops", r.ncclOps)},
        {"nvlink_during_nccl", under("rows", r.nvlink)},
        {"critical_path", under("suspects", r.suspects)},
        {"cuda_api_sum", under("calls", r.cudaApi)},
        {"library_api_sum", under("calls", r.libraryApi)},
        {"memory",
         {{"operations", toJson(r.memorySum)}, {"copies", toJson(r.copies)}, {"peaks", toJson(r.memoryPeaks)}}},
        {"roofline", under("kernels", r.roofline)}};
    metrics["top_kernels"]["total_kernel_time_ns"] = r.kernelTime;
    metrics["gpu_idle"]["gaps"] = toJson(r.idleGaps);
    metrics["launch_storm"]["tiny_kernels"] = toJson(r.tinyKernels);
    metrics["nvtx_kernel_time"]["coverage_pct"] = orNull(r.coveragePercent);
    metrics["nccl"]["pids"] = toJson(r.ncclByPid);
    return metrics;
}

} // namespace nsx
