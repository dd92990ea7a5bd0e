#pragma once

#include "core/analysis/analysis.h"

namespace nsx {

/// The regular expression for `--step` that would make the inferred steps certain; empty where no range would.
QString suggestedStepPattern(const Run& run);

/// Why a verdict that rests on these steps may mislead, and what settles it. Empty where nothing speaks against them.
QString doubtAboutSteps(const Analysis& analysis);

} // namespace nsx
