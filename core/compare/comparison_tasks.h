#pragma once

#include "core/compare/comparison.h"
#include "core/compare/task.h"

namespace nsx {

/// What to do about the candidate, most rewarding first: what it lost against the baseline, and its own findings.
std::vector<Task> tasksAfter(const Comparison& comparison);

} // namespace nsx
