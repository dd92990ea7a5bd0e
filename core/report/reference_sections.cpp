#include "core/base/format.h"
#include "core/report/reference.h"

namespace nsx {
namespace {

/// Each process's first few rows, which a table sorted by process would otherwise spend on the first one.
Table firstOfEachProcess(const Table& table) {
    constexpr int kRowsEach = 3;
    Table few = {table.columns, {}, table.note};
    Groups<int> rowsOf;
    for (const TableRow& row : table.rows) {
        if (++rowsOf[uint64_t(row.cells[0].integer())] <= kRowsEach)
            few.add(row);
    }
    return few;
}

void addKernelSections(Document& document, const Reference& r) {
    document.heading(2, "Global: top CUDA kernels (by total time)");
    document.table(r.kernels, 15, "tables/kernels.csv");
    document.heading(2, "Per-process breakdown");
    document.table(firstOfEachProcess(r.kernelsByPid), 24);
    if (r.ncclByPid.rows.size() > 1)
        document.table(r.ncclByPid, 8, "tables/nccl_by_pid.csv");
    document.heading(2, "Top CPU↔GPU barriers");
    document.table(r.barriers, 6, "tables/barriers.csv");
    document.heading(2, "Global: launch storm");
    if (r.kernels.rows.empty())
        document.paragraph(r.kernels.note.english());
    else
        document.table(r.launchStorm);
    document.table(r.tinyKernels, 3);
    document.heading(2, "Global: CPU↔GPU synchronization (CUDA runtime/driver)");
    document.table(r.sync, 6, "report.json");
    document.heading(2, "GPU idle estimate (from kernel timeline)");
    document.table(r.idleDevices, 8, "report.json");
    document.table(r.idleGaps, 3, "tables/gpu_idle_gaps.csv");
}

void addRangeSections(Document& document, const Reference& r) {
    document.heading(2, "NVTX ranges");
    document.table(r.ranges, 8, "tables/nvtx_ranges.csv");
    if (!r.rangeKernels.rows.empty()) {
        document.paragraph(
            fill("%1 of kernel time was launched inside a range:", formatPercent(r.coveragePercent.value_or(0))));
        document.table(r.rangeKernels, 6, "report.json");
    }
    document.heading(2, "Phases");
    document.table(r.phases.split, 12, "tables/phase_split.csv");
}

void addApiSections(Document& document, const Reference& r) {
    document.heading(2, "API summary");
    document.table(r.cudaApi, 8, "tables/cuda_api_sum.csv");
    document.table(r.libraryApi, 5, "tables/library_api_sum.csv");
    document.heading(2, "Launch latency");
    const Durations& latency = r.launchLatencies;
    document.paragraph(r.launchLatency.rows.empty()
                           ? r.launchLatency.note.english()
                           : fill("From a launch call to its kernel: median %1, p90 %2, p99 %3, over %4. A long one "
                                  "usually means a full queue, which is healthy.",
                                  formatDuration(latency.median()), formatDuration(latency.percentile(90)),
                                  formatDuration(latency.percentile(99)), counted(latency.totals().count, "kernel")));
    document.heading(2, "Stream overlap");
    document.table(r.streamOverlap, 8, "tables/stream_overlap.csv");
    document.heading(2, "Memory");
    document.table(r.copies, 8, "tables/copies.csv");
    document.table(r.memoryPeaks, 8, "report.json");
    document.heading(2, "Tensor and DRAM activity");
    document.table(r.roofline, 8, "tables/roofline.csv");
}

} // namespace

void addReferenceSections(Document& document, const Analysis& analysis, const Reference& reference) {
    document.heading(2, "Global critical path suspects");
    document.paragraph(analysis.choice.mode == WindowChoice::Range
                           ? "From here on, the tables count the events that start in the chosen span."
                           : "From here on, the tables cover the whole capture, as `nsys stats` does.");
    document.table(reference.suspects, 6);
    document.heading(2, "Top NCCL ops");
    document.table(reference.ncclOps);
    document.heading(2, "NVLink during NCCL");
    document.table(reference.nvlink, 8, "tables/nvlink_during_nccl.csv");
    addKernelSections(document, reference);
    addRangeSections(document, reference);
    addApiSections(document, reference);

    document.heading(2, "Derivation & assumptions");
    document.bullets(
        {"Each instant of a rank goes to the first that applies of compute, waiting, transfer, copies and idle.",
         "A run's figures are means over its ranks.",
         "An idle gap is explained by the thread that launched the operation that ends it.",
         "Launches are linked to operations within their own process.",
         "A gain is a best case, and no instant counts in two findings.",
         "Collectives are timed by their kernels, not by the host's enqueue.",
         "Percentiles interpolate linearly. Kernel names are shortened here, and whole in the CSV and JSON files.",
         fill("Written by nsys-llm-explain %1 from %2.", NSX_VERSION, named(analysis.run->title))});
}

} // namespace nsx
