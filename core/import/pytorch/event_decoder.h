#pragma once

#include "core/import/pytorch/event_fields.h"
#include "core/import/pytorch/trace_event.h"

namespace nsx {

/// Adds an event to `block`, unless it is of a kind that we do not read.
void decodeEvent(const EventFields& fields, EventBlock& block);

} // namespace nsx
