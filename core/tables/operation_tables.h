#pragma once

#include "core/analysis/stats/operation_stats.h"
#include "core/tables/table.h"

namespace nsx {

/// The longest operations of all kinds.
Table timelineEventTable(const Run& run, OperationStats& stats);
Table copyEventTable(const Run& run, OperationStats& stats);
Table launchLatencyTable(const Run& run, OperationStats& stats);
Table launchLatencyHistogramTable(const OperationStats& stats);
Table streamOverlapTable(const Trace& trace, const OperationStats& stats);

} // namespace nsx
