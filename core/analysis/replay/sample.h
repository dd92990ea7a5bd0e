#pragma once

#include "core/analysis/replay/graph/graph.h"

namespace nsx {

struct Analysis;

/// Steps that an edit changes alike: those of one class that are ordinary, those that are outliers, or those that
/// follow a pause. The sampled ones stand for the rest in proportion to their time.
struct Stratum {
    struct Member {
        size_t stretch = 0;
        Index step = 0; ///< Within it.
    };

    StepClass kind = StepClass::Common;
    bool followsPause = false;
    bool isOutlier = false;
    size_t count = 0;
    double time = 0;             ///< Its part of the class's mean step.
    std::vector<Member> members; ///< None where it is too small to be worth a stretch.
};

/// The steps that are replayed. Their number does not grow with the capture.
struct Sample {
    std::vector<StepStretch> stretches;
    std::vector<Stratum> strata;
};

/// The analysis must have steps.
Sample sampleSteps(const Analysis& analysis);
/// Steps in a row around `step`, with about so many kernels, and without a long break.
StepStretch stretchAround(const Run& run, size_t step, int64_t kernels);
/// Whether time that is in no step lies before it.
bool followsPause(const Steps& steps, size_t step);

} // namespace nsx
