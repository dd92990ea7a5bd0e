#pragma once

#include "core/analysis/analysis.h"

// What a run can fill a table with. The window asks before it shows a tab, so none of these looks at events.

namespace nsx {

using ContentTest = bool(const Analysis& analysis);

ContentTest hasKernels;
ContentTest hasSteps;
ContentTest hasPauses;
ContentTest hasStalls;
ContentTest hasLayers;
ContentTest hasRoles;
ContentTest hasReplay;
ContentTest hasRanges;
ContentTest hasLabelledKernels;
ContentTest hasOperators;
ContentTest hasStacks;
ContentTest hasCalls;
ContentTest hasLaunches;
ContentTest hasLibraryCalls;
ContentTest hasOsCalls;
ContentTest hasCopies;
ContentTest hasAllocations;
ContentTest hasCollectives;
ContentTest hasMatchedCollectives;
ContentTest hasLinkCounters;
ContentTest hasGpuMetrics;
ContentTest hasSmiSamples;
ContentTest hasSeveralFiles;

} // namespace nsx
