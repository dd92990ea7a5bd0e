#pragma once

#include "core/compare/sweep/sweep.h"

namespace nsx {

/// The headline is one sentence: which run is best for latency, which for cost, and why scaling stops.
Verdict sweepVerdict(const Sweep& sweep);

/// Which run to choose, how many GPUs are of use, and what to mend in the best runs.
std::vector<Task> sweepTasks(const Sweep& sweep);

} // namespace nsx
