#pragma once

#include "core/compare/sweep/sweep.h"

namespace nsx {

/// The headline is one sentence: which run is best for latency, which for cost, and why scaling stops.
Verdict sweepVerdict(const Sweep& sweep);

} // namespace nsx
