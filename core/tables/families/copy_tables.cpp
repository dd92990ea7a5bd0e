#include "core/analysis/stats/memory_stats.h"
#include "core/base/format.h"
#include "core/tables/catalog.h"

namespace nsx {
namespace {

using CopyClasses = std::map<CopyClass, CopyStats>;

const CopyClasses& copyClassesOf(const TableInput& input) {
    return input.once([&] { return copyStats(input.run, input.spans); });
}

Message noCopies(const TableInput& input) {
    return input.lacking(Message::tr("No copies or memsets. %1"), Missing::CudaEvents);
}

EventFilter copiesOf(CopyKind kind) {
    return {EventFilter::Name, QString::fromStdString(transferName(kind))};
}

/// As `nsys stats` has it: by direction.
Table memorySumTable(const TableInput& input) {
    const CopyClasses& copies = copyClassesOf(input);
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
        table.note = noCopies(input);
    return table;
}

/// By direction, host memory and size.
Table copyTable(const TableInput& input) {
    const CopyClasses& copies = copyClassesOf(input);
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
        table.note = noCopies(input);
    return table;
}

} // namespace

TableSpecs copyTables() {
    return {
        {.key = "cuda_gpu_mem_size_sum",
         .build = memorySumTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .json = {"/metrics/memory/operations"}},
        {.key = "copies",
         .build = copyTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .json = {"/metrics/memory/copies"},
         .report = {"Memory", 8, "tables/copies.csv"},
         .window = {QT_TR_NOOP("Memory"), QT_TR_NOOP("Copies by kind and size"), hasCopies}},
    };
}

} // namespace nsx
