#pragma once

#include "core/analysis/analysis.h"

namespace nsx {

/// Where each rank has a profiler of its own, one that begins late keeps the others waiting in their first collective,
/// for a reason that is not in the trace. This is the mean rank's such wait in the window, where that is most of its
/// waiting; else 0.
double waitForLateStart(const Analysis& analysis);

} // namespace nsx
