#pragma once

#include "core/analysis/run.h"

namespace nsx {

/// What GPU metrics show while one kernel runs, as mean percentages of the peak.
struct KernelActivity {
    enum Limit { Arithmetic, Memory, Neither };

    NameId name = kNoName;
    Nanos time = 0; ///< Of the calls that were long enough to measure.
    int64_t samples = 0;
    std::optional<double> sm;
    std::optional<double> tensor;
    std::optional<double> dram; ///< Reads and writes together.

    /// Whichever is busier, if it is at least half busy.
    Limit limit() const;
};

/// By time. Only samples whose whole period lies inside one kernel count, so kernels shorter than two periods have no
/// entry; nor have those with fewer than three samples in all.
std::vector<KernelActivity> kernelActivity(const Run& run, const std::vector<Spans>& spans);

} // namespace nsx
