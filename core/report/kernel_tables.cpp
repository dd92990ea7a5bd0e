#include "core/report/kernel_tables.h"

#include "core/base/format.h"

namespace nsx {

Table kernelTable(const Run& run, const KernelStats& stats, const ReportOptions& options) {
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
                    {"pct_total_kernel_time", QT_TR_NOOP("Share"), Unit::Percent, true}}};
    for (const auto* entry : stats.byDeviceAndName.largest(totalOf, options.kernelLimit)) {
        const Totals& totals = entry->value.totals();
        const auto percentile = [&](double percent) {
            return options.hasKernelPercentiles ? Cell(entry->value.percentile(percent)) : Cell();
        };
        const QString name = run.trace.names.text(lowOf(entry->key));
        table.add(
            {{name, highOf(entry->key), totals.count, totals.total, totals.total, totals.mean(), totals.min, totals.max,
              percentile(50), percentile(90), percentOf(double(totals.total), double(stats.all.total))},
             {EventFilter::Name, name},
             run.traits.category(lowOf(entry->key))});
    }
    if (table.rows.empty())
        table.note = "No kernels. Capture with `--trace=cuda --cuda-graph-trace=node`.";
    return table;
}

} // namespace nsx
