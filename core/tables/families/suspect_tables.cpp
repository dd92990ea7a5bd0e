#include "core/tables/catalog.h"

namespace nsx {
namespace {

/// The heaviest rows of the other tables, side by side.
Table suspectTable(const TableInput& input) {
    Table table = {{{"kind", QT_TR_NOOP("Kind"), Unit::Text},
                    {"name", QT_TR_NOOP("Name"), Unit::Name},
                    {"total_ms", QT_TR_NOOP("Total"), Unit::Ms},
                    {"count", QT_TR_NOOP("Count"), Unit::Count}}};
    const auto take = [&](const char* kind, const char* key, const char* name, const char* time, const char* count) {
        const Table& from = input.others->at(key);
        for (size_t i = 0; i < std::min<size_t>(2, from.rows.size()); ++i) {
            const std::vector<Cell>& cells = from.rows[i].cells;
            const size_t column = from.columnOf(name);
            const QString text = displayText(cells[column], from.columns[column].unit);
            table.add({{kind, cells[column].isText() ? text : "device " + text, cells[from.columnOf(time)],
                        count ? cells[from.columnOf(count)] : Cell()}});
        }
    };
    take("kernel", "kernels", "kernel_name", "total_time_ms", "call_count");
    take("nccl", "nccl_ops", "op_name", "total_time_ms", "count");
    take("barrier", "barriers", "api_name", "total_time_ms", "count");
    take("copy", "cuda_gpu_mem_size_sum", "operation", "total_time_ns", "count");
    take("gpu_idle", "gpu_idle", "device_id", "idle_ms", nullptr);
    table.sortDescending(2);
    table.note =
        table.rows.empty()
            ? Message::tr("Nothing ran.")
            : Message::tr(
                  "Raw totals over all processes. They overlap and include start-up, so go by \"What to do next\".");
    return table;
}

} // namespace

TableSpecs suspectTables() {
    return {
        {.key = "suspects",
         .build = suspectTable,
         .scope = TableScope::OtherTables,
         .json = {"/metrics/critical_path/suspects", TableSpec::InJson::RowsAndNote},
         .report = {"Global critical path suspects", 6}},
    };
}

} // namespace nsx
