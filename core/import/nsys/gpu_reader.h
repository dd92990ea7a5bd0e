#pragma once

#include "core/import/nsys/read_context.h"
#include "core/trace/rank_drafts.h"

namespace nsx {

/// Reads kernels, graph replays, copies and memsets.
void readOperations(ReadContext& context, RankDrafts& ranks);

/// That of the last row, which is about the latest. Nothing where it is not wanted, or not to be believed.
std::optional<Nanos> lastKernelStart(const ReadContext& context);

/// The name of the table that holds the kernels, or null.
const char* kernelTableAmong(const std::vector<TableSchema>& tables);

} // namespace nsx
