#include "core/analysis/stats/kernel_activity.h"
#include "core/analysis/stats/kernel_gaps.h"
#include "core/analysis/stats/kernel_stats.h"
#include "core/analysis/thresholds.h"
#include "core/base/containers/largest.h"
#include "core/base/format.h"
#include "core/tables/catalog.h"

namespace nsx {
namespace {

constexpr size_t kIdleGapRows = 50;

const KernelStats& kernelsOf(const TableInput& input) {
    return input.once([&] { return kernelStats(input.trace, input.spansByRank); });
}

const std::vector<KernelGaps>& gapsOf(const TableInput& input) {
    return input.once([&] { return kernelGaps(input.trace, input.spans, kIdleGapRows); });
}

Message noKernels(const TableInput& input) {
    return input.lacking(Message::tr("No kernels. %1"), Missing::Kernels);
}

/// By demangled name and device id, across processes.
Table kernelTable(const TableInput& input) {
    const KernelStats& stats = kernelsOf(input);
    Table table = {{{"kernel_name", QT_TR_NOOP("Kernel"), Unit::Kernel},
                    {"device_id", QT_TR_NOOP("Device"), Unit::Id},
                    {"call_count", QT_TR_NOOP("Calls"), Unit::Count},
                    {"total_time_ns", nullptr, Unit::Ns},
                    {"total_time_ms", QT_TR_NOOP("Total"), Unit::Ms},
                    {"avg_duration_us", QT_TR_NOOP("Mean"), Unit::Us},
                    {"min_duration_us", nullptr, Unit::Us},
                    {"max_duration_us", nullptr, Unit::Us},
                    {"p50_duration_us", QT_TR_NOOP("Median"), Unit::Us},
                    {"p90_duration_us", QT_TR_NOOP("p90"), Unit::Us},
                    {"pct_total_kernel_time", QT_TR_NOOP("Share"), Unit::Percent, true},
                    {"category", nullptr, Unit::Text}}};
    for (const auto* entry : stats.byDeviceAndName.largest(totalOf, input.options.kernelLimit)) {
        const Totals& totals = entry->value.totals();
        const auto percentile = [&](double percent) {
            return input.options.hasKernelPercentiles ? Cell(entry->value.percentile(percent)) : Cell();
        };
        const QString name = input.trace.names.text(NameId(lowOf(entry->key)));
        const Part category = input.run.traits.category(NameId(lowOf(entry->key)));
        table.add({{name, highOf(entry->key), totals.count, totals.total, totals.total, totals.mean(), totals.min,
                    totals.max, percentile(50), percentile(90),
                    percentOf(double(totals.total), double(stats.all.total)), categoryKey(category)},
                   {EventFilter::Name, name},
                   category});
    }
    table.figures.emplace_back("total_kernel_time_ns", stats.all.total);
    if (table.rows.empty())
        table.note = noKernels(input);
    return table;
}

Table kernelsByPidTable(const TableInput& input) {
    const KernelStats& stats = kernelsOf(input);
    Table table = {{{"pid", QT_TR_NOOP("Process"), Unit::Id},
                    {"pid_total_kernel_time_ms", QT_TR_NOOP("Its kernel time"), Unit::Ms},
                    {"pid_pct_of_total_kernel_time", nullptr, Unit::Percent},
                    {"kernel_name", QT_TR_NOOP("Kernel"), Unit::Kernel},
                    {"device_id", QT_TR_NOOP("Device"), Unit::Id},
                    {"call_count", QT_TR_NOOP("Calls"), Unit::Count},
                    {"total_time_ms", QT_TR_NOOP("Total"), Unit::Ms},
                    {"avg_duration_us", QT_TR_NOOP("Mean"), Unit::Us},
                    {"pct_of_pid_kernel_time", QT_TR_NOOP("Share"), Unit::Percent},
                    {"pct_of_total_kernel_time", nullptr, Unit::Percent}}};
    const Trace& trace = input.trace;
    std::map<Index, Groups<Totals>> byProcess;
    std::map<Index, double> timeByProcess;
    for (RankId rank; rank < trace.rankCount; ++rank) {
        for (const auto& [name, totals] : stats.byRankAndName[rank]) {
            byProcess[trace.devices[rank].process][pairKey(uint32_t(trace.devices[rank].deviceId), NameId(name))] =
                totals;
            timeByProcess[trace.devices[rank].process] += double(totals.total);
        }
    }
    const auto all = double(stats.all.total);
    for (const auto& [process, kernels] : byProcess) {
        const double own = timeByProcess[process];
        for (const auto* entry : kernels.largest(timeOf, input.options.kernelLimit)) {
            const Totals& totals = entry->value;
            table.add({{trace.processes[process].pid, own, percentOf(own, all),
                        trace.names.text(NameId(lowOf(entry->key))), highOf(entry->key), totals.count, totals.total,
                        totals.mean(), percentOf(double(totals.total), own), percentOf(double(totals.total), all)}});
        }
    }
    if (table.rows.empty())
        table.note = noKernels(input);
    return table;
}

/// One row: how many kernels there are, and how short.
Table launchStormTable(const TableInput& input) {
    const KernelStats& stats = kernelsOf(input);
    const std::vector<KernelGaps>& devices = gapsOf(input);
    Table table = {{{"total_launches", QT_TR_NOOP("Kernels"), Unit::Count},
                    {"window_s", QT_TR_NOOP("Over"), Unit::Seconds},
                    {"launches_per_s", QT_TR_NOOP("A second"), Unit::Number},
                    {"median_kernel_us", QT_TR_NOOP("Median"), Unit::Us},
                    {"p50_kernel_us", nullptr, Unit::Us},
                    {"p90_kernel_us", QT_TR_NOOP("p90"), Unit::Us},
                    {"p99_kernel_us", QT_TR_NOOP("p99"), Unit::Us},
                    {"pct_under_5us", "≤ 5 µs", Unit::Percent},
                    {"pct_under_10us", "≤ 10 µs", Unit::Percent},
                    {"pct_under_20us", "≤ 20 µs", Unit::Percent},
                    {"is_launch_storm", QT_TR_NOOP("Storm"), Unit::Flag}}};
    Durations all;
    for (const auto& entry : stats.byDeviceAndName)
        all.add(entry.value);
    Span window = devices.empty() ? Span() : devices.front().windows.front();
    for (const KernelGaps& device : devices)
        window = window.unitedWith(device.windows.front()).unitedWith(device.windows.back());
    const Nanos length = overlapWith(input.spans, window);
    const auto count = double(all.totals().count);
    const double rate = ratio(count * kSecond, double(length));
    const double median = all.median();
    const auto upTo = [&](Nanos micros) { return percentOf(double(all.countBelow(micros * kMicrosecond + 1)), count); };
    const bool isStorm =
        std::any_of(thresholds::kLaunchStorms.begin(), thresholds::kLaunchStorms.end(),
                    [&](auto storm) { return rate >= storm.kernelsASecond && median <= storm.median; });
    table.add({{all.totals().count, length, rate, median, median, all.percentile(90), all.percentile(99), upTo(5),
                upTo(10), upTo(20), isStorm}});
    if (count == 0)
        table.note = noKernels(input);
    return table;
}

/// The names with the most calls of 5 µs or less.
Table tinyKernelTable(const TableInput& input) {
    const KernelStats& stats = kernelsOf(input);
    Table table = {{{"kernel_name", QT_TR_NOOP("Kernel"), Unit::Kernel},
                    {"call_count", QT_TR_NOOP("Calls of 5 µs or less"), Unit::Count},
                    {"avg_duration_us", QT_TR_NOOP("Mean"), Unit::Us}}};
    Groups<Totals> tiny;
    for (const auto& [key, durations] : stats.byDeviceAndName)
        tiny[lowOf(key)].add(durations.totalsBelow(5 * kMicrosecond + 1));
    for (const auto* entry : tiny.largest([](const Totals& totals) { return totals.count; }, 10)) {
        if (entry->value.count > 0)
            table.add({{input.trace.names.text(NameId(entry->key)), entry->value.count, entry->value.mean()}});
    }
    return table;
}

Table idleDeviceTable(const TableInput& input) {
    const std::vector<KernelGaps>& devices = gapsOf(input);
    Table table = {{{"device_id", QT_TR_NOOP("Device"), Unit::Id},
                    {"window_ms", QT_TR_NOOP("First to last kernel"), Unit::Ms},
                    {"busy_ms", QT_TR_NOOP("Busy"), Unit::Ms},
                    {"idle_ms", QT_TR_NOOP("Idle"), Unit::Ms},
                    {"idle_pct_of_window", QT_TR_NOOP("Share"), Unit::Percent},
                    {"gpu", QT_TR_NOOP("GPU"), Unit::Id},
                    {"rank", QT_TR_NOOP("Rank"), Unit::Id}}};
    for (const KernelGaps& device : devices) {
        const Nanos window = totalLength(device.windows);
        const Nanos idle = window - device.busy;
        table.add({{device.rank->deviceId, window, device.busy, idle, percentOf(double(idle), double(window)),
                    device.rank->gpu.id, device.rank->number}});
    }
    table.note = devices.empty()
                     ? noKernels(input)
                     : Message::tr("Kernels only: copies, whole graphs and start-up count as idle here, and processes "
                                   "that share a GPU count as one.");
    return table;
}

Table idleGapTable(const TableInput& input) {
    const std::vector<KernelGaps>& devices = gapsOf(input);
    Table table = {{{"device_id", QT_TR_NOOP("Device"), Unit::Id},
                    {"gap_start_ns", QT_TR_NOOP("Gap from"), Unit::Clock},
                    {"gap_end_ns", nullptr, Unit::Clock},
                    {"gap_ms", QT_TR_NOOP("Duration"), Unit::Ms},
                    {"gpu", QT_TR_NOOP("GPU"), Unit::Id},
                    {"rank", QT_TR_NOOP("Rank"), Unit::Id}}};
    Largest<std::pair<const Rank*, Span>> gaps(kIdleGapRows);
    for (const KernelGaps& device : devices) {
        for (const Span gap : device.longest)
            gaps.offer(gap.length(), {device.rank, gap});
    }
    for (const auto& [rank, gap] : gaps.take())
        table.add({{rank->deviceId, gap.start + input.trace.origin, gap.end + input.trace.origin, gap.length(),
                    rank->gpu.id, rank->number},
                   timeFilter(gap)});
    return table;
}

/// Tensor against DRAM activity, from GPU metrics only.
Table rooflineTable(const TableInput& input) {
    const Run& run = input.run;
    const std::vector<KernelActivity> kernels = kernelActivity(run, input.spansByRank);
    Table table = {{{"kernel_name", QT_TR_NOOP("Kernel"), Unit::Kernel},
                    {"measured_time_ms", QT_TR_NOOP("Measured time"), Unit::Ms},
                    {"samples", QT_TR_NOOP("Samples"), Unit::Count},
                    {"sm_active_pct", QT_TR_NOOP("SMs"), Unit::Percent},
                    {"tensor_active_pct", QT_TR_NOOP("Tensor cores"), Unit::Percent},
                    {"dram_pct", QT_TR_NOOP("DRAM"), Unit::Percent},
                    {"limited_by", QT_TR_NOOP("Limited by"), Unit::Label}}};
    constexpr std::array limits = {QT_TR_NOOP("arithmetic"), QT_TR_NOOP("memory"), QT_TR_NOOP("neither")};
    for (size_t i = 0; i < std::min(kMostRows, kernels.size()); ++i) {
        const KernelActivity& kernel = kernels[i];
        const QString name = run.trace.names.text(kernel.name);
        table.add({{name, kernel.time, kernel.samples, kernel.sm, kernel.tensor, kernel.dram, limits[kernel.limit()]},
                   {EventFilter::Name, name},
                   run.traits.category(kernel.name)});
    }
    table.note = hasGpuMetrics(input.analysis)
                     ? input.lacking(Message::tr("Kernels shorter than two sampling periods are left out; %1"),
                                     Missing::MetricsOfShortKernels)
                     : input.lacking(Message::tr("No GPU metrics. %1"), Missing::GpuMetrics);
    return table;
}

/// Each process's first few rows, which a table sorted by process would otherwise spend on the first one.
Table firstOfEachProcess(const Table& table, const Analysis&) {
    constexpr int kRowsEach = 3;
    Table few = {table.columns, {}, table.note};
    Groups<int> rowsOf;
    for (const TableRow& row : table.rows) {
        if (++rowsOf[uint64_t(row.cells[0].integer())] <= kRowsEach)
            few.add(row);
    }
    return few;
}

Table rowOrNote(const Table& table, const Analysis&) {
    return table.note.isEmpty() ? table : Table{.note = table.note};
}

} // namespace

TableSpecs kernelTables() {
    return {
        {.key = "kernels",
         .build = kernelTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .json = {"/metrics/top_kernels/kernels", TableSpec::InJson::RowsAndNote},
         .report = {"Global: top CUDA kernels (by total time)", 15, "tables/kernels.csv"}},
        {.key = "kernels_by_pid",
         .build = kernelsByPidTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .json = {"/metrics/by_pid/kernels/kernels", TableSpec::InJson::RowsAndNote},
         .report = {.section = "Per-process breakdown", .rows = 24, .excerpt = firstOfEachProcess}},
        {.key = "launch_storm",
         .build = launchStormTable,
         .scope = TableScope::Capture,
         .json = {"/metrics/launch_storm", TableSpec::InJson::OnlyRow},
         .report = {.section = "Global: launch storm", .excerpt = rowOrNote}},
        {.key = "tiny_kernels",
         .build = tinyKernelTable,
         .scope = TableScope::Capture,
         .json = {"/metrics/launch_storm/tiny_kernels"},
         .report = {"Global: launch storm", 3}},
        {.key = "gpu_idle",
         .build = idleDeviceTable,
         .scope = TableScope::Capture,
         .json = {"/metrics/gpu_idle/devices", TableSpec::InJson::RowsAndNote},
         .report = {"GPU idle estimate (from kernel timeline)", 8, "report.json"}},
        {.key = "gpu_idle_gaps",
         .build = idleGapTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .json = {"/metrics/gpu_idle/gaps"},
         .report = {"GPU idle estimate (from kernel timeline)", 3, "tables/gpu_idle_gaps.csv"}},
        {.key = "roofline",
         .build = rooflineTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .json = {"/metrics/roofline/kernels", TableSpec::InJson::RowsAndNote},
         .report = {"Tensor and DRAM activity", 8, "tables/roofline.csv"},
         .window = {QT_TR_NOOP("Hotspots"), QT_TR_NOOP("Tensor and DRAM activity"), hasGpuMetrics}},
    };
}

} // namespace nsx
