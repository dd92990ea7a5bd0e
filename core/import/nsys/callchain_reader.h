#pragma once

#include "core/import/nsys/read_context.h"

namespace nsx {

/// A row that refers to a native stack.
struct ChainUse {
    int64_t chain = 0;
    uint64_t globalTid = 0;
    StackSample sample;
};
using ChainUses = std::vector<ChainUse>;

/// The CPU's samples, still without their stacks.
ChainUses readCpuSamples(const ReadContext& context);

/// Gives each of `uses` its stack from `table`, and drops those that have none. Only the chains in use are interned.
void resolveChains(const ReadContext& context, const char* table, NamePool& names, StackTree& stacks, ChainUses& uses);

} // namespace nsx
