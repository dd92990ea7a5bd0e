#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/event_filter.h"

namespace nsx {

/// One figure in both runs.
struct Pair {
    double baseline = 0;
    double candidate = 0;

    double delta() const { return candidate - baseline; }
};

/// From the baseline's mean step to the candidate's, part by part. The parts' differences sum to the step's, and a
/// part's items to the part.
struct Bridge {
    /// A kernel, or a range in which the host was. Matched by name, so it may be on one side only.
    struct Item {
        EventFilter events;
        Pair time;
        Pair calls;
        /// For a role, its longest kernel in each run.
        QString baselineKernel;
        QString candidateKernel;
    };
    struct Section {
        Part part = Part::Other;
        Pair time;
        std::vector<Item> items; ///< By the size of the change.
        /// The same, but where both runs have roles, the products that have one role are one item.
        std::vector<Item> places;
    };
    /// The steps that are compared. Both are null where whole windows are.
    const ClassStats* baselineSteps = nullptr;
    const ClassStats* candidateSteps = nullptr;
    Pair step;
    std::vector<Section> sections; ///< By the size of the change.

    /// "decode", "step" or "window".
    QString basis() const;
    /// "decode step", or "run".
    QString noun() const;
    Pair sum(bool (*isIncluded)(Part)) const;
    /// Half the width of the 95% interval around the difference, from the step-to-step spread.
    double margin() const;
};

/// That of `steps` or, without them, of the whole window.
inline const Budget& budgetOf(const Analysis& analysis, const ClassStats* steps) {
    return steps ? steps->budget : analysis.total;
}

/// The steps point into the analyses, which must outlive the bridge.
Bridge buildBridge(const Analysis& baseline, const ClassStats* baselineSteps, const Analysis& candidate,
                   const ClassStats* candidateSteps);

} // namespace nsx
