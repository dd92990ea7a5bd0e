#pragma once

#include "core/analysis/analysis.h"
#include "core/tables/table.h"

namespace nsx {

/// One row a class of steps, over the analysis window.
Table stepClassTable(const Analysis& analysis);

/// One row a step, warm-up included. Of very many, the longest.
Table stepTable(const Analysis& analysis);

/// The pauses between the analysed steps, longest first.
Table pauseTable(const Analysis& analysis);

/// Idle time by its cause and the range in which the host was.
Table stallTable(const Analysis& analysis);

} // namespace nsx
