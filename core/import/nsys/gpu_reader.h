#pragma once

#include "core/import/nsys/read_context.h"
#include "core/trace/rank_drafts.h"

namespace nsx {

/// Reads kernels, graph replays, copies and memsets.
void readOperations(ReadContext& context, RankDrafts& ranks);

/// The name of the table that holds the kernels, or null.
const char* kernelTableAmong(const std::vector<TableSchema>& tables);

} // namespace nsx
