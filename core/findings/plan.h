#pragma once

#include "core/findings/finding.h"

namespace nsx {

/// One fix, in the order in which they win most.
struct PlannedFix {
    QString title; ///< Prose.
    Edits edits;
    bool isBound = false; ///< An opportunity's, which may win less.
    Prediction after;     ///< With all the fixes before it.
};
using Plan = std::vector<PlannedFix>;

/// For the main class; empty where it cannot be replayed. Beside the findings' own fixes it tries the ranges on the
/// critical path, CUDA graphs and an overlapped fetch, which often begin to pay only after another fix.
Plan planOf(const Analysis& analysis, const Findings& findings, const Opportunities& opportunities);

} // namespace nsx
