#pragma once

#include "core/timeline/highlight.h"

namespace nsx {

/// What a view is meant to show.
struct Sight {
    Span span;
    RankId rank;
    /// The events that matter: the lit ones, or else the rank's with one of `parts`, or else its kernels.
    HighlightPtr lit;
    std::vector<Part> parts;
};

/// A piece of the sight's span, around a typical one of its events, in which that is wide enough to bear its name. It
/// is the whole span where they are so already. It looks at a few thousand events, however long the span.
Span legibleSpan(const Timeline& timeline, const Sight& sight);

} // namespace nsx
