#pragma once

#include "core/compare/sweep/sweep.h"

namespace nsx {

/// Which run to choose, how many GPUs are of use, and what to mend in the best runs.
std::vector<Task> sweepTasks(const Sweep& sweep);

} // namespace nsx
