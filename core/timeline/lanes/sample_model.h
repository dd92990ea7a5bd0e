#pragma once

#include "core/timeline/lanes/lane_builder.h"

namespace nsx {

/// Adds one thread's samples to the lane. The first row has the function that answers for each, and the rows below
/// have the whole stacks from the outermost frame in. Neighbours that are alike make one bar. O(frames).
void addSamples(LaneBuilder& builder, ThreadId thread, CodeLanguage language);
/// Adds such a first row for a thread's frames.
void addFrameSummary(LaneBuilder& builder, ThreadId id);

} // namespace nsx
