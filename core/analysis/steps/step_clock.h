#pragma once

#include "core/analysis/run.h"
#include "core/analysis/steps/step_draft.h"

namespace nsx {

/// One rank's steps on its GPU's clock.
struct PlacedSteps {
    std::vector<Span> spans; ///< Parallel to the drafts.
    Spans pauses;
};

/// A step ends with its last kernel and begins where the one before it ended, because the host runs ahead. Only a pause
/// or a break lies between two. `drafts` and the result are parallel to Run::workers.
std::vector<PlacedSteps> placeSteps(const Run& run, const std::vector<StepDrafts>& drafts, bool mayPause);

} // namespace nsx
