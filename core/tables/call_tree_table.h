#pragma once

#include "core/analysis/host_code/call_tree.h"
#include "core/tables/table.h"

namespace nsx {

/// Its largest nodes. From the top down, those with most of the time are open.
Table callTreeTable(const CallTree& tree);

/// "Samples: 152, about 152 ms", or only the time where frames give it exactly.
Message amountOf(const CallTree& tree, Index node);

} // namespace nsx
