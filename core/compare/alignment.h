#pragma once

#include "core/compare/comparison.h"

namespace nsx {

/// A span of each run that holds the same work.
struct Alignment {
    Span baseline;
    Span candidate;
};

/// Each run's step of median length, or its analysis window where it has none.
Alignment medianSteps(const Comparison& comparison);
/// The same layer of those steps. Nothing unless both runs have roles.
std::optional<Alignment> sameLayers(const Comparison& comparison);
/// One layer where the events of `filter` lie in the layers, and else the median steps.
Alignment alignmentFor(const Comparison& comparison, const EventFilter& filter);

} // namespace nsx
