#pragma once

#include "core/analysis/run.h"
#include "core/analysis/steps/step_draft.h"

namespace nsx {

/// Puts a rank's steps on its GPU's clock, since the host runs ahead. A step ends with its last kernel and begins where
/// the one before ended, except after a pause: those are the gaps that remain between the spans.
std::vector<Span> placeSteps(const Run& run, RankId rank, const StepDrafts& drafts);

} // namespace nsx
