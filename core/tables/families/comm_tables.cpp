#include "core/analysis/comm/nvlink.h"
#include "core/base/format.h"
#include "core/tables/catalog.h"
#include "core/tables/charts/counter_series.h"

namespace nsx {
namespace {

const Message kNoCollectives = Message::tr(
    "No collectives. For several GPUs, the trace must hold every rank, or each rank's must be opened together.");

const CommSummary& commOf(const TableInput& input) {
    // The analysis has its window's already.
    return input.spansByRank == input.analysis.spans
               ? input.analysis.comm
               : input.once([&] { return summarizeComm(input.run, input.spansByRank); });
}

/// One row an operation, which opens into its message sizes.
Table collectiveTable(const TableInput& input) {
    const CommSummary& comm = commOf(input);
    Table table = {{{nullptr, QT_TR_NOOP("Operation"), Unit::Text},
                    {"op", nullptr, Unit::Text},
                    {"count", QT_TR_NOOP("Count"), Unit::Count},
                    {"unmatched", QT_TR_NOOP("Unmatched"), Unit::Count},
                    {"bytes", nullptr, Unit::Bytes},
                    {"mean_bytes", QT_TR_NOOP("Mean size"), Unit::Bytes},
                    {"mean_transfer_us", nullptr, Unit::Us},
                    {"median_us", QT_TR_NOOP("Median"), Unit::Us},
                    {"max_us", QT_TR_NOOP("Longest"), Unit::Us},
                    {"transfer_ms", QT_TR_NOOP("Transfer"), Unit::Ms},
                    {"wait_ms", QT_TR_NOOP("Waiting a rank"), Unit::Ms},
                    {"overlap_pct", QT_TR_NOOP("Hidden"), Unit::Percent},
                    {"algorithm_gbps", QT_TR_NOOP("Algorithm"), Unit::Gbps},
                    {"bus_gbps", QT_TR_NOOP("Bus"), Unit::Gbps}}};
    const auto add = [&](const QString& title, CommOp op, const CommStats& stats, std::optional<size_t> parent) {
        const bool isMatched = stats.unmatched < stats.kernels.count;
        return table.add(
            {{title, commOpKey(op), stats.count, stats.unmatched, stats.knownBytes(),
              stats.sized > 0 ? Cell(double(stats.bytes) / double(stats.sized)) : Cell(),
              ratio(double(stats.transfer), double(stats.count)), stats.transfers.median(), stats.longest.length(),
              stats.transfer, isMatched ? Cell(double(stats.waiting) / double(input.run.workers.size())) : Cell(),
              percentOf(double(stats.hidden), double(stats.working)), stats.algorithmGbps(), stats.busGbps()},
             {EventFilter::Name, input.trace.names.text(stats.kernelName)},
             Part::CommTransfer,
             parent});
    };
    for (const auto& [op, all] : comm.byOp()) {
        const size_t parent = add(commOpTitle(op), op, all, {});
        for (const auto& [key, stats] : comm.bySize) {
            if (key.op == op && stats.kernels.count < all.kernels.count)
                add(key.sizeClass ? "up to " + formatBytes(std::ldexp(1.0, *key.sizeClass)) : "size not recorded", op,
                    stats, parent);
        }
    }
    if (table.rows.empty())
        table.note = kNoCollectives;
    return table;
}

/// A rank's waits or, where it is waited for, the part in which it most exceeds the others; in a typical step.
EventFilter faultOf(const Analysis& analysis, RankId rank, const Punctuality& own) {
    const auto excess = [&](Part part) {
        return double(analysis.budgets[rank][part]) - analysis.perWorker(double(analysis.total[part]));
    };
    EventFilter events = {.by = EventFilter::Category, .part = Part::CommWait, .rank = rank};
    if (own.lateness.total > own.waiting)
        events.part =
            *std::max_element(kParts.begin(), kParts.end(), [&](Part a, Part b) { return excess(a) < excess(b); });
    if (!analysis.classes.empty())
        events.span = analysis.step(analysis.classes.front().typical).span;
    return events;
}

/// Who waits, and who is waited for.
Table rankSkewTable(const TableInput& input) {
    const Run& run = input.run;
    const CommSummary& comm = commOf(input);
    Table table = {{{"rank", QT_TR_NOOP("Rank"), Unit::Id},
                    {"pid", QT_TR_NOOP("Process"), Unit::Id},
                    {"matched_calls", QT_TR_NOOP("Matched calls"), Unit::Count},
                    {"last_pct", QT_TR_NOOP("Entered last"), Unit::Percent},
                    {"lateness_total_ms", QT_TR_NOOP("Lateness"), Unit::Ms, true},
                    {"lateness_avg_us", QT_TR_NOOP("Mean"), Unit::Us},
                    {"lateness_max_us", QT_TR_NOOP("Longest"), Unit::Us},
                    {"wait_total_ms", QT_TR_NOOP("Waiting"), Unit::Ms}}};
    for (RankId index; index < run.trace.rankCount; ++index) {
        const Rank& rank = run.trace.devices[index];
        const Punctuality own = comm.punctuality(index);
        if (own.calls > 0) {
            table.add(
                {{rank.number, run.trace.pidOf(rank), own.calls, percentOf(double(own.timesLast), double(own.calls)),
                  own.lateness.total, own.lateness.mean(), own.lateness.max, own.waiting},
                 faultOf(input.analysis, index, own)});
        }
    }
    if (table.rows.empty())
        table.note = comm.bySize.empty()
                         ? kNoCollectives
                         : Message::tr("No collective was matched across ranks, so there is no verdict on waiting.");
    return table;
}

/// Timed by the kernels, and counted on every rank.
Table ncclOpTable(const TableInput& input) {
    const CommSummary& comm = commOf(input);
    Table table = {{{"op_name", QT_TR_NOOP("Operation"), Unit::Text},
                    {"raw_name_example", nullptr, Unit::Kernel},
                    {"source", nullptr, Unit::Text},
                    {"count", QT_TR_NOOP("Kernels"), Unit::Count},
                    {"total_time_ms", QT_TR_NOOP("Total"), Unit::Ms},
                    {"max_duration_ms", QT_TR_NOOP("Longest"), Unit::Ms},
                    {"avg_duration_us", QT_TR_NOOP("Mean"), Unit::Us},
                    {"compute_overlap_ms", nullptr, Unit::Ms},
                    {"compute_overlap_pct", QT_TR_NOOP("Hidden"), Unit::Percent},
                    {"straggler", QT_TR_NOOP("Latest"), Unit::Text},
                    {"straggler_total_ms", QT_TR_NOOP("Lateness"), Unit::Ms},
                    {"straggler_max_ms", nullptr, Unit::Ms}}};
    for (const auto& [op, stats] : comm.byOp()) {
        const auto kind = size_t(op);
        const auto latest = std::max_element(comm.byRank.begin(), comm.byRank.end(), [kind](auto& a, auto& b) {
            return a[kind].lateness.total < b[kind].lateness.total;
        });
        const Totals& lateness = (*latest)[kind].lateness;
        const auto ifLate = [&](const Cell& cell) { return lateness.total > 0 ? cell : Cell(); };
        table.add({{commOpKey(op), input.trace.names.text(stats.kernelName), "kernel", stats.kernels.count,
                    stats.kernels.total, stats.kernels.max, stats.kernels.mean(), stats.hidden,
                    percentOf(double(stats.hidden), double(stats.working)),
                    ifLate(input.trace.rankName(RankId(latest - comm.byRank.begin()))), ifLate(lateness.total),
                    ifLate(lateness.max)}});
    }
    if (table.rows.empty())
        table.note = Message::tr("No communication kernels.");
    return table;
}

Table ncclByPidTable(const TableInput& input) {
    const Run& run = input.run;
    const CommSummary& comm = commOf(input);
    Table table = {{{"pid", QT_TR_NOOP("Process"), Unit::Id},
                    {"total_nccl_time_ms", QT_TR_NOOP("Communication"), Unit::Ms},
                    {"nccl_event_count", QT_TR_NOOP("Kernels"), Unit::Count},
                    {"max_duration_ms", QT_TR_NOOP("Longest"), Unit::Ms},
                    {"top_nccl_op", QT_TR_NOOP("Operation"), Unit::Text}}};
    std::map<Index, std::array<Totals, kCommOpCount>> byProcess;
    for (RankId rank; rank < run.trace.rankCount; ++rank) {
        for (size_t op = 0; op < kCommOpCount; ++op)
            byProcess[run.trace.devices[rank].process][op].add(comm.kernelsByRank[rank][op]);
    }
    for (const auto& [process, byOp] : byProcess) {
        Totals all;
        for (const Totals& totals : byOp)
            all.add(totals);
        const auto top = std::max_element(byOp.begin(), byOp.end(),
                                          [](const Totals& a, const Totals& b) { return a.total < b.total; }) -
                         byOp.begin();
        if (all.count > 0)
            table.add({{run.trace.processes[process].pid, all.total, all.count, all.max, commOpKey(CommOp(top))}});
    }
    table.sortDescending(1);
    return table;
}

Table nvlinkTable(const TableInput& input) {
    Table table = {{{"rank", QT_TR_NOOP("Rank"), Unit::Id},
                    {"gpu", QT_TR_NOOP("GPU"), Unit::Id},
                    {"samples_during", QT_TR_NOOP("Samples in collectives"), Unit::Count},
                    {"rx_during_pct", QT_TR_NOOP("RX in them"), Unit::Percent},
                    {"tx_during_pct", QT_TR_NOOP("TX in them"), Unit::Percent},
                    {"peak_during_pct", QT_TR_NOOP("Peak"), Unit::Percent},
                    {"samples_outside", nullptr, Unit::Count},
                    {"rx_outside_pct", QT_TR_NOOP("RX outside"), Unit::Percent},
                    {"tx_outside_pct", QT_TR_NOOP("TX outside"), Unit::Percent}}};
    for (const NvlinkUse& use : nvlinkUse(input.run, input.spansByRank)) {
        const Rank& rank = input.trace.devices[use.rank];
        table.add({{rank.number, rank.gpu.id, use.during.received.samples, use.during.received.mean(),
                    use.during.sent.mean(), std::max(use.during.received.peak, use.during.sent.peak),
                    use.outside.received.samples, use.outside.received.mean(), use.outside.sent.mean()}});
    }
    table.note = table.rows.empty()
                     ? input.lacking(Message::tr("No NVLink counters. %1"), Missing::GpuMetrics)
                     : Message::tr("Shares of the link's peak rate. A collective shorter than the sampling period "
                                   "is blurred with its surroundings.");
    return table;
}

Table nvlinkSeriesTable(const TableInput& input) {
    return counterSeriesTable(input.trace, input.hull(), {Counter::NvlinkRx, Counter::NvlinkTx});
}

/// Each file with the shift that its clock was given.
Table fileTable(const TableInput& input) {
    Table table = {{{"file", QT_TR_NOOP("File"), Unit::Name},
                    {"host", QT_TR_NOOP("Host"), Unit::Name},
                    {"clock_shift_ms", QT_TR_NOOP("Clock shifted by"), Unit::Change}}};
    for (const SourceFile& file : input.trace.files)
        table.add({{file.name(), file.host.isEmpty() ? Cell() : file.host, file.clockShift}});
    table.note = Message::tr(
        "The files are placed by their start times, then shifted so that matched collectives end together.");
    return table;
}

Table ifCommunicating(const Table& table, const Analysis& analysis) {
    return hasCollectives(analysis) ? table : Table();
}

} // namespace

TableSpecs commTables() {
    return {
        {.key = "collectives",
         .build = collectiveTable,
         .scope = TableScope::Window,
         .json = {"/analysis/collectives", TableSpec::InJson::RowsBySize},
         .report = {"Communication", 24, "report.json"},
         .window = {QT_TR_NOOP("Communication"), QT_TR_NOOP("By operation and size"), hasCollectives}},
        {.key = "rank_skew",
         .build = rankSkewTable,
         .scope = TableScope::Window,
         .report = {"Communication", 64, "tables/nccl_rank_skew.csv", ifCommunicating},
         .window = {QT_TR_NOOP("Communication"), QT_TR_NOOP("By rank"), hasMatchedCollectives}},
        {.key = "nccl_rank_skew", .build = rankSkewTable, .scope = TableScope::Capture, .hasCsv = true},
        {.key = "nccl_ops",
         .build = ncclOpTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .json = {"/metrics/nccl/ops", TableSpec::InJson::RowsAndNote},
         .report = {"Top NCCL ops"}},
        {.key = "nccl_by_pid",
         .build = ncclByPidTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .json = {"/metrics/nccl/pids"},
         .report = {"Per-process breakdown", 8, "tables/nccl_by_pid.csv", ifSeveralRows}},
        {.key = "nvlink_during_nccl",
         .build = nvlinkTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .json = {"/metrics/nvlink_during_nccl/rows", TableSpec::InJson::RowsAndNote},
         .report = {"NVLink during NCCL", 8, "tables/nvlink_during_nccl.csv"},
         .window = {QT_TR_NOOP("Communication"), QT_TR_NOOP("NVLink"), hasLinkCounters}},
        {.key = "nvlink_timeseries", .build = nvlinkSeriesTable, .scope = TableScope::Capture, .hasCsv = true},
        {.key = "files",
         .build = fileTable,
         .scope = TableScope::Window,
         .report = {"Communication", 16, "report.json", ifSeveralRows},
         .window = {QT_TR_NOOP("Setup"), QT_TR_NOOP("Files and clocks"), hasSeveralFiles}},
    };
}

} // namespace nsx
