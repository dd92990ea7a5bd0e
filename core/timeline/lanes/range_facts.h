#pragma once

#include "core/timeline/track_model.h"

namespace nsx {

/// `range` and those around it, the outermost first. Nothing for kNone.
void addStack(const Trace& trace, RangeRef innermost, Facts& facts);

/// Its domain, and the ranges around it.
void addRange(const Trace& trace, RangeRef ref, Facts& facts);

} // namespace nsx
