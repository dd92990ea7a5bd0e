#pragma once

#include "core/analysis/steps/kernel_sequence.h"
#include "core/analysis/thresholds.h"

namespace nsx {

/// What repeats once a step.
struct StepPeriod {
    std::vector<size_t> anchors; ///< Positions in the sequence, one in each step after start-up.
    size_t length = 0;           ///< The usual number of kernels in a step.

    static bool isAbout(size_t length, size_t usual) {
        return std::max(length, usual) - std::min(length, usual) <= usual / thresholds::kLengthDriftOneIn;
    }
};

/// From the cycle of graph replays where those fill the main stretch, else from kernel names. No anchors where nothing
/// repeats.
StepPeriod findStepPeriod(const KernelSequence& sequence);

} // namespace nsx
