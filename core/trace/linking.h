#pragma once

#include "core/trace/rank_drafts.h"

// Turns what was read into what the model promises: sorted columns, launches and parents.

namespace nsx {

/// Sorts the events of a process and of its `ranks`, and replaces their correlation ids by launches and ranges. Ids
/// repeat between processes, so no other's threads are looked at. Gives up, and returns false, where more than
/// limits::kNesting ranges are open at once.
bool linkProcess(Process& process, std::vector<Thread>& threads, const std::vector<RankDraft*>& ranks);

} // namespace nsx
