#pragma once

#include "core/timeline/track_model.h"

namespace nsx {

/// The range, the module, the operator and the function that made a call, as far as the trace has them.
void addCallers(const Run& run, ThreadId id, EventId call, Facts& facts);

/// The function that answers for a stack, and the stack.
void addCallStack(const Run& run, StackId innermost, Facts& facts);

/// The stack of any nested list, under `title`. Operators lose their sizes.
void addStack(const Trace& trace, const NestedEvents& list, EventId innermost, const char* title, Facts& facts);

/// Its domain, and the ranges around it.
void addRange(const Trace& trace, RangeRef ref, Facts& facts);

} // namespace nsx
