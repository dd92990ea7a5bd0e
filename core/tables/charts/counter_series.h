#pragma once

#include "core/tables/table.h"

namespace nsx {

/// The counters in `roles` as one series of at most 20,000 points: each the mean and the peak of its bin.
Table counterSeriesTable(const Trace& trace, Span span, std::initializer_list<Counter::Role> roles);

} // namespace nsx
