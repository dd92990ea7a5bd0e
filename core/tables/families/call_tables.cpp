#include "core/analysis/names/short_names.h"
#include "core/analysis/stats/call_stats.h"
#include "core/analysis/stats/kernel_stats.h"
#include "core/tables/catalog.h"

namespace nsx {
namespace {

const CallStats& callsOf(const TableInput& input) {
    return input.once([&] { return callStats(input.run, input.spans); });
}

Message noCalls(const TableInput& input) {
    return input.lacking(Message::tr("No such CUDA calls. %1"), Missing::CudaEvents);
}

bool hasWord(std::string_view name, std::string_view word) {
    return name.find(word) != std::string_view::npos;
}

bool isWaitingCall(std::string_view name) {
    return hasWord(name, "Synchronize") || hasWord(name, "Wait") || hasWord(name, "EventQuery");
}

const char* barrierKind(std::string_view name) {
    if (hasWord(name, "Synchronize"))
        return "sync_api";
    if (hasWord(name, "Memcpy") && !hasWord(name, "Async") && !hasWord(name, "Node"))
        return "blocking_memcpy";
    return isWaitingCall(name) ? "host_wait" : nullptr;
}

std::vector<TableColumn> syncColumns() {
    return {{"api_name", QT_TR_NOOP("Call"), Unit::Name},
            {"call_count", QT_TR_NOOP("Calls"), Unit::Count},
            {"total_time_ms", QT_TR_NOOP("Total"), Unit::Ms},
            {"avg_duration_us", QT_TR_NOOP("Mean"), Unit::Us}};
}

Table apiTable(const Trace& trace, const Groups<Durations>& calls, const Message& emptyNote) {
    Table table = {{{"api_name", QT_TR_NOOP("Call"), Unit::Name},
                    {"call_count", QT_TR_NOOP("Calls"), Unit::Count},
                    {"total_time_ns", QT_TR_NOOP("Total"), Unit::Ns, true},
                    {"avg_ns", QT_TR_NOOP("Mean"), Unit::Ns},
                    {"median_ns", QT_TR_NOOP("Median"), Unit::Ns},
                    {"min_ns", QT_TR_NOOP("Shortest"), Unit::Ns},
                    {"max_ns", QT_TR_NOOP("Longest"), Unit::Ns}}};
    NamePool plainNames;
    Groups<Durations> merged;
    for (const auto* entry : calls.largest(totalOf))
        merged[plainNames.intern(plainCallName(trace.names[NameId(entry->key)]))].add(entry->value);
    for (const auto* entry : merged.largest(totalOf, kMostRows)) {
        const Totals& totals = entry->value.totals();
        const QString name = plainNames.text(NameId(entry->key));
        table.add({{name, totals.count, totals.total, totals.mean(), entry->value.median(), totals.min, totals.max},
                   {EventFilter::CallName, name}});
    }
    table.noteLimit(merged.size());
    if (table.rows.empty())
        table.note = emptyNote;
    return table;
}

/// As `nsys stats` has them: by name, without the version suffix.
Table cudaApiTable(const TableInput& input) {
    const CallStats& stats = callsOf(input);
    return apiTable(input.trace, stats.cuda, noCalls(input));
}

Table libraryApiTable(const TableInput& input) {
    const CallStats& stats = callsOf(input);
    return apiTable(input.trace, stats.libraries,
                    input.lacking(Message::tr("No cuBLAS or cuDNN calls. %1"), Missing::LibraryCalls));
}

Table osApiTable(const TableInput& input) {
    const CallStats& stats = callsOf(input);
    return apiTable(input.trace, stats.os, input.lacking(Message::tr("No OS runtime calls. %1"), Missing::OsCalls));
}

/// Calls with Synchronize, Wait or EventQuery in their raw names.
Table syncTable(const TableInput& input) {
    const CallStats& stats = callsOf(input);
    Table table = {syncColumns()};
    for (const auto* entry : stats.cuda.largest(totalOf)) {
        const Totals& totals = entry->value.totals();
        if (isWaitingCall(input.trace.names[NameId(entry->key)]) && table.rows.size() < kMostRows)
            table.add({{input.trace.names.text(NameId(entry->key)), totals.count, totals.total, totals.mean()}});
    }
    if (table.rows.empty())
        table.note = noCalls(input);
    return table;
}

Table syncByPidTable(const TableInput& input) {
    const Trace& trace = input.trace;
    const CallStats& stats = callsOf(input);
    Table table = {syncColumns()};
    table.columns.insert(table.columns.begin(), {"pid", QT_TR_NOOP("Process"), Unit::Id});
    for (const auto* entry : stats.cudaByProcess.largest(timeOf)) {
        const Totals& totals = entry->value;
        if (isWaitingCall(trace.names[NameId(lowOf(entry->key))]) && table.rows.size() < kMostRows)
            table.add({{trace.processes[highOf(entry->key)].pid, trace.names.text(NameId(lowOf(entry->key))),
                        totals.count, totals.total, totals.mean()}});
    }
    return table;
}

Table barrierTable(const TableInput& input) {
    const CallStats& stats = callsOf(input);
    Table table = {{{"barrier_kind", QT_TR_NOOP("Kind"), Unit::Text},
                    {"api_name", QT_TR_NOOP("Call"), Unit::Name},
                    {"count", QT_TR_NOOP("Count"), Unit::Count},
                    {"total_time_ms", QT_TR_NOOP("Total"), Unit::Ms},
                    {"avg_duration_us", QT_TR_NOOP("Mean"), Unit::Us},
                    {"max_duration_us", QT_TR_NOOP("Longest"), Unit::Us}}};
    const auto add = [&](const char* kind, const QString& name, const Totals& totals) {
        if (kind && totals.count > 0 && table.rows.size() < kMostRows)
            table.add({{kind, name, totals.count, totals.total, totals.mean(), totals.max}, {EventFilter::Name, name}});
    };
    add("cpu_launcher_gap", "cpu_launcher_gap", stats.launcherGaps);
    for (const auto* entry : stats.cuda.largest(totalOf))
        add(barrierKind(input.trace.names[NameId(entry->key)]), input.trace.names.text(NameId(entry->key)),
            entry->value.totals());
    table.sortDescending(3);
    if (table.rows.empty())
        table.note = noCalls(input);
    return table;
}

} // namespace

TableSpecs callTables() {
    return {
        {.key = "cuda_api_sum",
         .build = cudaApiTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .json = {"/metrics/cuda_api_sum/calls", TableSpec::InJson::RowsAndNote},
         .report = {"API summary", 8, "tables/cuda_api_sum.csv"},
         .window = {QT_TR_NOOP("CUDA calls"), QT_TR_NOOP("CUDA runtime and driver"), hasCalls}},
        {.key = "library_api_sum",
         .build = libraryApiTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .json = {"/metrics/library_api_sum/calls", TableSpec::InJson::RowsAndNote},
         .report = {"API summary", 5, "tables/library_api_sum.csv"},
         .window = {QT_TR_NOOP("CUDA calls"), QT_TR_NOOP("cuBLAS and cuDNN"), hasLibraryCalls}},
        {.key = "osrt_sum",
         .build = osApiTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .window = {QT_TR_NOOP("CUDA calls"), QT_TR_NOOP("OS runtime"), hasOsCalls}},
        {.key = "sync",
         .build = syncTable,
         .scope = TableScope::Capture,
         .json = {"/metrics/sync/sync_calls", TableSpec::InJson::RowsAndNote},
         .report = {"Global: CPU↔GPU synchronization (CUDA runtime/driver)", 6, "report.json"}},
        {.key = "sync_by_pid",
         .build = syncByPidTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .json = {"/metrics/by_pid/sync/sync_calls", TableSpec::InJson::RowsAndNote}},
        {.key = "barriers",
         .build = barrierTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .json = {"/metrics/barriers/barriers", TableSpec::InJson::RowsAndNote},
         .report = {"Top CPU↔GPU barriers", 6, "tables/barriers.csv"},
         .window = {QT_TR_NOOP("CUDA calls"), QT_TR_NOOP("Barriers"), hasCalls}},
    };
}

} // namespace nsx
