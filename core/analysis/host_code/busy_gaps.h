#pragma once

#include "core/analysis/run.h"

namespace nsx {

/// Whether the stacks show that the host worked throughout a rank's gap. An idle server may poll, or sleep where no
/// sampler sees that, so it takes one function that fills the gap and does not sound like waiting.
bool isSeenAtWork(const Run& run, RankId rank, Span gap);

} // namespace nsx
