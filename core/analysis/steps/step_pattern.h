#pragma once

#include "core/analysis/run.h"
#include "core/analysis/steps/step_draft.h"

namespace nsx {

/// Infers a rank's steps from the way its kernels repeat. None where they do not.
StepDrafts stepsFromRepetition(const Run& run, const Rank& rank);

} // namespace nsx
