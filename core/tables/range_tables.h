#pragma once

#include "core/analysis/stats/range_stats.h"
#include "core/analysis/stats/range_tree.h"
#include "core/tables/report_options.h"
#include "core/tables/table.h"

namespace nsx {

Table rangeTable(const Trace& trace, const RangeStats& stats);
Table rangeKernelTable(const Trace& trace, const RangeStats& stats);
Table rangesByPidTable(const Trace& trace, const RangeStats& stats, const ReportOptions& options);

/// By the phase map or, without one, by the classes of steps. The first two are cuts of the third.
struct PhaseTables {
    Table ranges;
    Table kernels;
    Table split;
};
PhaseTables phaseTables(const Analysis& analysis, const RangeStats& stats, const ReportOptions& options);

Table rangeTreeTable(const Analysis& analysis, std::optional<Index> rank);

} // namespace nsx
