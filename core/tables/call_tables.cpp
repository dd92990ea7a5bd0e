#include "core/tables/call_tables.h"

#include "core/analysis/names/short_names.h"
#include "core/analysis/stats/kernel_stats.h"
#include "core/tables/report_options.h"

namespace nsx {
namespace {

const Message kNoCalls = Message::tr("No such CUDA calls. They are captured with `--trace=cuda`.");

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

} // namespace

Table cudaApiTable(const Trace& trace, const CallStats& stats) {
    return apiTable(trace, stats.cuda, kNoCalls);
}

Table libraryApiTable(const Trace& trace, const CallStats& stats) {
    return apiTable(trace, stats.libraries,
                    Message::tr("No cuBLAS or cuDNN calls. Capture with `--trace=cuda,cublas,cudnn`."));
}

Table osApiTable(const Trace& trace, const CallStats& stats) {
    return apiTable(trace, stats.os, Message::tr("No OS runtime calls. Capture with `--trace=cuda,osrt`."));
}

Table syncTable(const Trace& trace, const CallStats& stats) {
    Table table = {syncColumns()};
    for (const auto* entry : stats.cuda.largest(totalOf)) {
        const Totals& totals = entry->value.totals();
        if (isWaitingCall(trace.names[NameId(entry->key)]) && table.rows.size() < kMostRows)
            table.add({{trace.names.text(NameId(entry->key)), totals.count, totals.total, totals.mean()}});
    }
    if (table.rows.empty())
        table.note = kNoCalls;
    return table;
}

Table syncByPidTable(const Trace& trace, const CallStats& stats) {
    Table table = {syncColumns()};
    table.columns.insert(table.columns.begin(), {"pid", QT_TR_NOOP("Process"), Unit::Id});
    for (const auto* entry : stats.cudaByProcess.largest(timeOf)) {
        const Totals& totals = entry->value;
        if (isWaitingCall(trace.names[lowOf(entry->key)]) && table.rows.size() < kMostRows)
            table.add({{trace.processes[highOf(entry->key)].pid, trace.names.text(lowOf(entry->key)), totals.count,
                        totals.total, totals.mean()}});
    }
    return table;
}

Table barrierTable(const Trace& trace, const CallStats& stats) {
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
        add(barrierKind(trace.names[NameId(entry->key)]), trace.names.text(NameId(entry->key)), entry->value.totals());
    table.sortDescending(3);
    if (table.rows.empty())
        table.note = kNoCalls;
    return table;
}

} // namespace nsx
