#pragma once

#include "core/analysis/steps/step_clock.h"

namespace nsx {

/// One list for the run, in order of time. Steps are matched with those of the process of `referenceWorker`. A step
/// that only some ranks have stays theirs, and a rank without any borrows the reference's. `drafts` and `placed` are
/// parallel to Run::workers.
std::vector<Step> mergeRanks(const Run& run, const std::vector<StepDrafts>& drafts,
                             const std::vector<PlacedSteps>& placed, size_t referenceWorker);

} // namespace nsx
