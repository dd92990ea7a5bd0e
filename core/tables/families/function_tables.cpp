#include "core/analysis/host_code/function_stats.h"
#include "core/tables/catalog.h"

namespace nsx {
namespace {

/// It has all of them, since a script may look up any.
Table functionTable(const TableInput& input) {
    Table table = {{{"function", nullptr, Unit::Name},
                    {"file", nullptr, Unit::Name},
                    {"self_samples", nullptr, Unit::Count},
                    {"total_samples", nullptr, Unit::Count},
                    {nullptr, QT_TR_NOOP("Function"), Unit::Name},
                    {nullptr, QT_TR_NOOP("Place"), Unit::Name},
                    {nullptr, QT_TR_NOOP("GPU idle, own"), Unit::Ms, true},
                    {"idle_ms", QT_TR_NOOP("GPU idle"), Unit::Ms},
                    {"own_idle_ms", nullptr, Unit::Ms},
                    {"self_ms", QT_TR_NOOP("Self"), Unit::Ms},
                    {"total_ms", QT_TR_NOOP("Total"), Unit::Ms},
                    {nullptr, QT_TR_NOOP("Samples"), Unit::Count},
                    {"line", nullptr, Unit::Id},
                    {"language", nullptr, Unit::Text}}};
    for (const FunctionStats& stats : functionStats(input.analysis, input.spans)) {
        const Function& function = input.trace.stacks[stats.function];
        table.add({{input.trace.names.text(function.name), input.trace.names.text(function.file), stats.selfSamples,
                    stats.totalSamples, input.run.hostCode.functions[stats.function].name,
                    placeOfFunction(input.trace, stats.function, stats.line), stats.ownIdle, stats.idle, stats.ownIdle,
                    stats.selfTime, stats.totalTime, stats.totalSamples, stats.line > 0 ? Cell(stats.line) : Cell(),
                    function.language == CodeLanguage::Python ? "python" : "native"},
                   EventFilter::inFunction(input.run, stats.function)});
    }
    if (table.rows.empty())
        table.note = input.lacking(Message::tr("No samples of the host's code. %1"), Missing::Stacks);
    else
        table.lead = "\"GPU idle\" is the analysis window's idle time for which the thread that the GPU waited for was "
                     "in the function. Its own part leaves out the functions that it calls, but for those of Python "
                     "and PyTorch's core.";
    return table;
}

} // namespace

TableSpecs functionTables() {
    return {{.key = "host_functions",
             .build = functionTable,
             .scope = TableScope::Capture,
             .hasCsv = true,
             .report = {"Host functions", 10, "tables/host_functions.csv"}}};
}

} // namespace nsx
