#pragma once

#include "core/analysis/analysis.h"

namespace nsx {

/// One path of families, from an outermost range down. Times are sums over the processes.
struct RangeNode {
    FamilyId family = kNoFamily;
    Index parent = kNone; ///< Always an earlier node.
    int64_t count = 0;
    Nanos host = 0;
    Nanos hostSelf = 0;
    Nanos gpu = 0; ///< Of the operations launched inside, at any depth.
    Nanos gpuSelf = 0;
};
/// Of the ranges that overlap the analysis window, in all processes or in one rank's.
std::vector<RangeNode> rangeTree(const Analysis& analysis, std::optional<RankId> rank);

} // namespace nsx
