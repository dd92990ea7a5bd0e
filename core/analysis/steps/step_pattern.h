#pragma once

#include "core/analysis/run.h"
#include "core/analysis/steps/step_draft.h"

namespace nsx {

/// One process's steps, inferred from the order of its kernels.
struct InferredSteps {
    std::vector<StepDrafts> byRank; ///< Parallel to the ranks that were asked for.
    size_t count = 0;
    bool isSure = false;
    /// A range of the family that lies around each step's layers, and around no other's; kNoName where none does.
    NameId range = kNoName;
};

/// `ranks` are those of one process, which is cut once.
InferredSteps stepsFromRepetition(const Run& run, const std::vector<RankId>& ranks);

} // namespace nsx
