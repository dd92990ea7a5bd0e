#pragma once

#include "core/trace/rank_drafts.h"

// A stream runs one thing after another. These deal with records that say otherwise. All need sorted operations that
// still have their correlation ids.

namespace nsx {

/// Unless two sorted operations of one stream overlap, the two below have nothing to do. It costs a tenth of them.
bool overlapsOnAnyStream(const Rank& rank);

/// Drops each kernel during which its stream ran later launches from start to end, and notes what it claimed.
void dropContradicted(RankDraft& draft);

/// Fills Operations::waitsFor.
void linkEarlyStarts(Rank& rank);

} // namespace nsx
