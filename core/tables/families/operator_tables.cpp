#include "core/analysis/model/gpu_peaks.h"
#include "core/analysis/operators/operator_stats.h"
#include "core/tables/catalog.h"

namespace nsx {
namespace {

template <bool isByShape>
Table operatorTable(const TableInput& input) {
    Table table = {{{"operator", QT_TR_NOOP("Operator"), Unit::Name},
                    {"calls", QT_TR_NOOP("Calls"), Unit::Count},
                    {"self_gpu_ns", QT_TR_NOOP("GPU, self"), Unit::Ns, true},
                    {"gpu_ns", QT_TR_NOOP("GPU"), Unit::Ns},
                    {"flops", nullptr, Unit::Number},
                    {"tflops", QT_TR_NOOP("TFLOP/s"), Unit::Number},
                    {"host_ns", QT_TR_NOOP("Host"), Unit::Ns},
                    {"kind", QT_TR_NOOP("Kind"), Unit::Label}}};
    if (isByShape)
        table.columns.push_back({"sizes", QT_TR_NOOP("Sizes"), Unit::Name});
    const std::vector<OperatorStats> all = operatorStats(input.trace, input.spans, isByShape);
    for (const OperatorStats& stats : std::span(all).first(std::min(all.size(), kMostRows))) {
        const QString name = toQString(stats.call.name);
        const QString sizes = toQString(stats.call.sizes);
        const std::optional<double> flops =
            stats.work && stats.work->flops > 0 ? std::optional(stats.work->flops) : std::nullopt;
        TableRow row = {{name, stats.calls, stats.selfGpu, stats.gpu, flops,
                         flops && stats.gpu > 0 ? Cell(*flops / double(stats.gpu) / kFlopsANanosecond) : Cell(),
                         stats.host, stats.call.kind()},
                        {EventFilter::Operator, sizes.isEmpty() ? name : name + kBeforeSizes + sizes}};
        if (isByShape)
            row.cells.emplace_back(sizes);
        table.add(std::move(row));
    }
    table.noteLimit(all.size());
    if (table.rows.empty())
        table.note = input.lacking(Message::tr("No operators. %1"), Missing::Operators);
    return table;
}

} // namespace

TableSpecs operatorTables() {
    return {
        {.key = "operators",
         .build = operatorTable<false>,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .report = {"Operators", 10, "tables/operators.csv"},
         .window = {QT_TR_NOOP("Operators"), QT_TR_NOOP("By name"), hasOperators}},
        {.key = "operators_by_shape",
         .build = operatorTable<true>,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .window = {QT_TR_NOOP("Operators"), QT_TR_NOOP("By shape"), hasOperators}},
    };
}

} // namespace nsx
