#pragma once

#include "core/analysis/analysis.h"

namespace nsx {

/// Steps whose kernels are slower than they were earlier, on the same work.
struct SlowedSteps {
    struct Slowed {
        size_t place;   ///< In Analysis::steps.
        size_t earlier; ///< A step of the same work, from when that was fastest.
        double factor;
    };
    std::vector<Slowed> list;
    int64_t compared = 0;
    /// Whether labels or grids show that the work is the same. Otherwise only its kernels' names do.
    bool isWorkKnown = false;
};

/// Among the steps of the main class. Attention and the KV cache are passed over, as they grow with the context.
SlowedSteps findSlowedSteps(const Analysis& analysis);

/// Whether it is compute that takes the same time at any length of context.
constexpr bool isSteadyCompute(Part part) {
    return isCompute(part) && part != Part::Attention && part != Part::KvCache && part != Part::Graph;
}

} // namespace nsx
