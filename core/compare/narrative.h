#pragma once

#include "core/compare/comparison.h"

namespace nsx {

/// Whether the candidate does the same work on more ranks.
bool isScalingUp(const Comparison& comparison);

/// With other rank counts, what falls short of ideal; else, what changed most. Largest first.
std::vector<Comparison::Reason> findReasons(const Comparison& comparison);

/// Needs the reasons.
Verdict comparisonVerdict(const Comparison& comparison);

/// "Why it is not 2×", or "What changed".
Message reasonsHeading(const Comparison& comparison);

} // namespace nsx
