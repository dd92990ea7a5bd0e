#pragma once

#include "core/analysis/run.h"
#include "core/analysis/steps/step_draft.h"

namespace nsx {

/// What the names of a run's ranges say of its steps.
class RangeMeanings {
public:
    explicit RangeMeanings(const Run& run);

    const Engines::FamilyTraits& operator[](FamilyId family) const { return m_families[family]; }

    /// Marks the drafts that lie in a range named as warm-up, and those that follow one that holds no step.
    void markWarmup(const Rank& rank, StepDrafts& drafts) const;
    /// Gives inferred steps the class of a range around them, such as `prefill`.
    void classify(const Rank& rank, StepDrafts& drafts) const;

private:
    Spans spansOf(const Rank& rank, bool Engines::FamilyTraits::*says) const;

    const Run& m_run;
    std::vector<Engines::FamilyTraits> m_families;
};

} // namespace nsx
