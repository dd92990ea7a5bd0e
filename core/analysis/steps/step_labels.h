#pragma once

#include "core/analysis/run.h"
#include "core/analysis/steps/step_draft.h"

namespace nsx {

struct LabelledSteps {
    std::vector<StepDrafts> byWorker; ///< Empty where no labels serve.
    QStringList families;
    const Engine* engine = nullptr;
};

/// By the user's `pattern` where there is one; else by an engine's labels; else by words such as "step".
LabelledSteps stepsFromLabels(const Run& run, const QString& pattern);

} // namespace nsx
