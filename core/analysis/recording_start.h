#pragma once

#include "core/trace/trace.h"

namespace nsx {

/// The first event in the rank's file, before which nothing is known of it. O(threads).
Nanos recordingStart(const Trace& trace, const Rank& rank);

} // namespace nsx
