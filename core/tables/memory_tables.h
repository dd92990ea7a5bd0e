#pragma once

#include "core/analysis/stats/memory_stats.h"
#include "core/tables/table.h"

namespace nsx {

using CopyClasses = std::map<CopyClass, CopyStats>;

/// As `nsys stats` has it: by direction.
Table memorySumTable(const CopyClasses& copies);
/// By direction, host memory and size.
Table copyTable(const CopyClasses& copies);
Table memoryPeakTable(const Trace& trace, Span span);

/// The counters in `roles` as one series of at most 20,000 points: each the mean and the peak of its bin.
Table counterSeriesTable(const Trace& trace, Span span, std::initializer_list<Counter::Role> roles);

} // namespace nsx
