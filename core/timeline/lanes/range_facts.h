#pragma once

#include "core/timeline/track_model.h"

namespace nsx {

/// `range` and those around it, the outermost first. Nothing for kNone.
void addStack(const Trace& trace, const Thread& thread, EventId range, Facts& facts);

/// Its domain, and the ranges around it.
void addRange(const Trace& trace, const Thread& thread, EventId range, Facts& facts);

} // namespace nsx
