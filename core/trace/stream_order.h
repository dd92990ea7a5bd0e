#pragma once

#include "core/trace/rank_drafts.h"

// A stream runs one thing after another. These deal with records that say otherwise. All need sorted operations.

namespace nsx {

/// How far any two operations of one stream overlap.
enum class StreamOverlap {
    None,
    EarlyStart, ///< One starts before an earlier one has ended.
    EarlyEnd,   ///< One also ends before that.
};
/// A quick look, which spares most traces one or both of the passes below.
StreamOverlap worstOverlapOf(const Rank& rank);

/// Drops each kernel during which its stream ran later launches from start to end, and notes what it claimed. The
/// operations must still have their correlation ids.
void dropContradicted(RankDraft& draft);

/// Fills Operations::waitsFor.
void linkEarlyStarts(Rank& rank);

} // namespace nsx
