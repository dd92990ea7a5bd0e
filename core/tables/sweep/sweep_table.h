#pragma once

#include "core/compare/sweep/sweep.h"
#include "core/tables/table.h"

namespace nsx {

/// One row a run, in the sweep's order.
Table sweepTable(const Sweep& sweep);

/// The same rows with only the columns that a page has room for.
Table briefSweepTable(const Sweep& sweep);

} // namespace nsx
