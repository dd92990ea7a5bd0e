#pragma once

#include "core/analysis/comm/comm_calls.h"
#include "core/analysis/recording/lost_launches.h"

namespace nsx {

/// Start times place several files only as well as the machines' clocks agree. A collective ends on all its ranks at
/// about once, so each file is then shifted by the median difference between such ends.
void alignClocks(Trace& trace, std::vector<CommCalls>& calls, const LostLaunches& lost);

} // namespace nsx
