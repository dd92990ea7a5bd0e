#pragma once

#include "core/trace/rank_drafts.h"

// Turns what was read into what the model promises: sorted columns, launches and NVTX parents.

namespace nsx {

/// Sorts all of a thread's events. Its calls keep their correlation ids.
void sortThread(Thread& thread);

/// Sorts a rank's operations, checks them against their streams, and lists its graph replays. Its operations keep their
/// correlation ids.
void sortRank(RankDraft& draft);

/// Replaces the correlation ids of `ranks`, which belong to `process`, by their launches. Ids repeat between
/// processes, so no other's calls are looked at.
void linkLaunches(const Process& process, const std::vector<Thread>& threads, const std::vector<Rank*>& ranks);

/// Finds each range's parent and each call's innermost range, which ends the calls' correlation ids. Gives up, and
/// returns false, where more than limits::kNesting ranges are open at once.
bool linkRanges(Thread& thread);

} // namespace nsx
