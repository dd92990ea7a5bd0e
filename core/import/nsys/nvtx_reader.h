#pragma once

#include "core/import/nsys/host_reader.h"

namespace nsx {

/// What NVTX says beside its ranges and marks.
struct NvtxLabels {
    std::map<uint64_t, QString> threadNames;                 ///< By globalTid.
    std::map<uint64_t, std::map<int64_t, QString>> domains;  ///< By process key.
    std::map<uint64_t, std::vector<Membership>> memberships; ///< Likewise.
    int64_t samplesWithoutStacks = 0;                        ///< Of Python.
};

/// Fills each thread's `ranges`, `openRanges`, `marks` and `ncclPayloads`, and all that nsys itself says of Python.
NvtxLabels readNvtx(ReadContext& context, NamePool& names, StackTree& stacks, RawThreads& threads);

} // namespace nsx
