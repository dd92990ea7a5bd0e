#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/host_code/culprits.h"
#include "core/analysis/replay/edits/edit.h"

// The edits that stand for mending a stall.

namespace nsx {

/// Removes a range that only works on the host. Of one that also uses the GPU, only the host's own work goes.
Edit withoutHostWork(const Analysis& analysis, FamilyId family);
/// Likewise for a function.
Edit withoutFunction(const Run& run, const Culprit& culprit);
/// The ranges of other threads that the steps wait for in `family`, where they lose that much time.
std::vector<FamilyId> workAwaitedIn(const Analysis& analysis, FamilyId family, double lost);
/// Removes a range that is there for its synchronization, such as a check. Elsewhere only the waits go.
Edit withoutSyncs(const Analysis& analysis, FamilyId family);
/// For any part that is not compute, and whose cause is not known more closely.
Edit without(Part part);

} // namespace nsx
