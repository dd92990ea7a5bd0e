#pragma once

#include "core/analysis/stats/kernel_stats.h"
#include "core/tables/table.h"

// The tables over the analysis window.

namespace nsx {

/// Each rank's five budget parts, as shares of its time.
Table rankTable(const Analysis& analysis);

/// The mean rank's budget: compute opens into categories, and idle into causes.
Table budgetTable(const Analysis& analysis);

Table hotspotTable(const Analysis& analysis, HotspotGrouping grouping, std::optional<Index> rank = {});

} // namespace nsx
