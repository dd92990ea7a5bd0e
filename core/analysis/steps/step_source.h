#pragma once

#include "core/analysis/steps/step_draft.h"
#include "core/analysis/steps/steps.h"

namespace nsx {

struct DraftedSteps {
    Steps origin;                     ///< Where they come from. Its list is empty.
    std::vector<StepDrafts> byWorker; ///< Empty where the run has no steps.
    size_t referenceWorker = 0;       ///< The one with the most.
    bool mayPause = false;            ///< Whether the program can wait for requests.
};

/// Chooses between labels and repetition. Reads no accounts, so it may run while they are made.
DraftedSteps draftSteps(const Run& run);

} // namespace nsx
