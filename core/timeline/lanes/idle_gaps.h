#pragma once

#include "core/timeline/timeline.h"

namespace nsx {

/// The gaps of a rank that are long enough to label, each with its main cause and, as its name, the range that the host
/// was in.
std::unique_ptr<DerivedEvents> longIdleGaps(const Run& run, Index rank);

} // namespace nsx
