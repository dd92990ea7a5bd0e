#pragma once

#include "core/analysis/analysis.h"

namespace nsx {

/// How the job is spread over its GPUs, which is what makes a step's tokens a rate for each GPU.
struct JobShape {
    /// Those of ranks that were not captured included. Nothing where one rank talks to an unknown number of others.
    std::optional<Index> gpus;
    /// The copies of the model, each with tokens of its own. Nothing where the trace does not show it.
    std::optional<Index> replicas;

    /// `rate` is that of the tokens which one rank sees.
    std::optional<double> forAGpu(double rate) const {
        return gpus && replicas ? std::optional(rate * *replicas / *gpus) : std::nullopt;
    }
};

/// How many ranks share the layers of the main class. Nothing without roles, or where the others are not in the trace.
std::optional<Index> tensorParallelSize(const Analysis& analysis);

JobShape jobShapeOf(const Analysis& analysis);
/// Nothing without `steps`, or where their tokens or the job's shape are not known.
std::optional<double> tokensASecondAGpu(const Analysis& analysis, const ClassStats* steps);

/// How many times the work a step holds with `copies` times the copies of the model. They either share out the same
/// batch or bring their own, and the ratio of all ranks' `compute` in a step tells which.
inline double workOfCopies(double copies, double compute) {
    return (compute * compute > copies) == (copies > 1) ? copies : 1;
}

/// Fewer than the run's workers where some of them share one.
size_t physicalGpuCount(const Run& run);

} // namespace nsx
