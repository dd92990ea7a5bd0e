#pragma once

#include "core/timeline/timeline.h"

namespace nsx {

/// Each NVTX range that launched work on `rank`, from the start of its first operation to the end of its last. NCCL's
/// own ranges are left out, as the communication lane shows the same.
std::unique_ptr<DerivedEvents> projectRanges(const Trace& trace, const Rank& rank);

} // namespace nsx
