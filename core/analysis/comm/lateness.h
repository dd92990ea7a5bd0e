#pragma once

#include "core/analysis/analysis.h"

namespace nsx {

/// How late each rank was, step by step: its lateness summed over the step's collectives.
struct LatenessMap {
    std::vector<int> rankNumbers;
    /// Steps; without them, slices of the window. Of very many steps, a column stands for the worst of several.
    std::vector<Span> columns;
    std::vector<std::vector<double>> nanos; ///< By rank, then column.
    bool isOfSteps = false;
};

/// Empty where no collective is matched.
LatenessMap latenessMap(const Analysis& analysis);

} // namespace nsx
