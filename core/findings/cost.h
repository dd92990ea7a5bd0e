#pragma once

#include "core/analysis/steps/steps.h"
#include "core/findings/statement.h"

namespace nsx {

/// A loss in the terms that the reader thinks in: a step of the class that suffers, or the whole window.
struct Cost {
    double lost = 0;
    double of = 0;
    std::optional<StepClass> kind; ///< Nothing for the whole window.
    bool isOneStep = false;
    bool isInMostSteps = true;

    /// "3.90 ms of every 5.00 ms decode step", or "126 ms of the 175 ms analysed".
    Statement phrase() const;
    /// "3.90 ms a decode step", or "126 ms in all".
    Statement amount() const;
};

} // namespace nsx
