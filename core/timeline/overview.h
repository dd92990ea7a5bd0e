#pragma once

#include "core/analysis/analysis.h"

namespace nsx {

/// The whole run in bars: one a step or, without steps, one a slice of time.
struct Overview {
    struct Bar {
        Span span;
        Bands bands{}; ///< The mean rank's time.
        double height = 0;
        std::optional<StepClass> kind;
        bool isAnalysed = true;
        bool isWarmup = false;
        bool isOutlier = false;
    };
    std::vector<Bar> bars;
    bool isOfSteps = false;
    /// The time that a full-height bar stands for. One huge step must not flatten the rest, so some may exceed it.
    double scale = 1;
};

Overview overviewOf(const Analysis& analysis);

} // namespace nsx
