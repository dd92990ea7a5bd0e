#pragma once

#include "core/trace/rank_drafts.h"

// A stream runs one thing after another. These deal with records that say otherwise. Both need sorted operations that
// still have their correlation ids.

namespace nsx {

/// Drops each kernel during which its stream ran later launches from start to end, and notes what it claimed.
void dropContradicted(RankDraft& draft);

/// Fills Operations::waitsFor.
void linkEarlyStarts(Rank& rank);

} // namespace nsx
