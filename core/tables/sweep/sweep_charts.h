#pragma once

#include "core/compare/sweep/sweep.h"
#include "core/tables/charts/budget_bar.h"
#include "core/tables/sweep/plot.h"

// What a sweep's charts show. A plot without dots has nothing to show.

namespace nsx {

/// One for each row, so a run without steps has an empty one.
std::vector<BudgetBar> budgetBars(const Sweep& sweep);

/// Each series's throughput by its GPUs, against the ideal and against what its smallest run projects. Without a
/// series, the reference's projection alone.
Plot scalingPlot(const Sweep& sweep);

/// Latency against throughput a GPU, with the best runs marked.
Plot costPlot(const Sweep& sweep);

} // namespace nsx
