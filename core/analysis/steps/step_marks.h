#pragma once

#include "core/analysis/run.h"

namespace nsx {

/// Tells the steps that are unlike the rest: those of another shape, the outliers, and warm-up.
void markSteps(const Run& run, Steps& steps);

} // namespace nsx
