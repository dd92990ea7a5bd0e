#pragma once

#include "core/compare/sweep/sweep.h"
#include "core/tables/table.h"

namespace nsx {

/// One row a run, in the sweep's order.
Table sweepTable(const Sweep& sweep);

/// A page has room for half of its columns: first the main figures; then the other classes, the budget and the
/// settings.
std::pair<Table, Table> splitForPage(const Table& table);

} // namespace nsx
