#pragma once

#include "core/analysis/steps/range_meanings.h"

namespace nsx {

struct LabelledSteps {
    std::vector<StepDrafts> byWorker; ///< Empty where no labels serve.
    std::vector<FamilyId> families;
    const Engine* engine = nullptr;
    /// They only say `prefill` or `decode`, which may lie around many tokens.
    bool mayBeLoops = false;
};

/// By the user's `pattern` where there is one; else by an engine's labels; else by words such as "step".
LabelledSteps stepsFromLabels(const Run& run, const RangeMeanings& meanings, const QString& pattern);

} // namespace nsx
