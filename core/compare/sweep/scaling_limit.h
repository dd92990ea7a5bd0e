#pragma once

#include "core/compare/sweep/series.h"

namespace nsx {

/// Where a series first gains too little from more GPUs or, if it never does, its two ends.
struct ScalingLimit {
    const Sweep::Row& from;
    const Sweep::Row& to;
    bool stops = false;
    QStringList others; ///< Where the series that end elsewhere do, as prose.

    /// The last run whose GPUs pay.
    const Sweep::Row& last() const { return stops ? from : to; }
    std::vector<ShareChange> losses() const {
        return excessOver(from, workRatio(from, to) * from.gpus() / to.gpus(), to);
    }
};

/// Of the longest series. Ranks that share a GPU take turns on it, so theirs says nothing.
std::optional<ScalingLimit> scalingLimitOf(const Sweep& sweep);

/// "scaling stops at 4 GPUs, mostly because of communication"
QString scalingClause(const ScalingLimit& limit);
/// A sentence with the figures.
QString scalingEvidence(const ScalingLimit& limit);

} // namespace nsx
