#pragma once

#include "core/analysis/stats/call_stats.h"
#include "core/tables/table.h"

namespace nsx {

/// As `nsys stats` has them: by name, without the version suffix.
Table cudaApiTable(const Trace& trace, const CallStats& stats);
Table libraryApiTable(const Trace& trace, const CallStats& stats);
Table osApiTable(const Trace& trace, const CallStats& stats);

/// Calls with Synchronize, Wait or EventQuery in their raw names.
Table syncTable(const Trace& trace, const CallStats& stats);
Table syncByPidTable(const Trace& trace, const CallStats& stats);
Table barrierTable(const Trace& trace, const CallStats& stats);

} // namespace nsx
