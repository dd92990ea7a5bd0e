#pragma once

#include "core/analysis/names/name_traits.h"

namespace nsx {

enum class CommOp : uint8_t { AllReduce, AllGather, ReduceScatter, AllToAll, Broadcast, Reduce, SendRecv, Other };
constexpr size_t kCommOpCount = size_t(CommOp::Other) + 1;
/// Whether it has a root, so that one rank can finish before another has begun.
constexpr bool isRooted(CommOp op) {
    return op == CommOp::Broadcast || op == CommOp::Reduce;
}
/// Whether no rank can finish it before all have begun.
constexpr bool isBarrier(CommOp op) {
    return op <= CommOp::AllToAll;
}
/// As in JSON: "allreduce".
const char* commOpKey(CommOp op);
/// For people: "all-reduce".
const char* commOpTitle(CommOp op);
/// From the name of a kernel or of one of NCCL's ranges.
CommOp commOpOf(std::string_view name);

/// One rank's part in a collective: one communication kernel.
struct CommCall {
    EventId op;
    Index collective = kNone; ///< Into Collectives::matched.
    int64_t bytes = NcclPayload::kAbsent;
    uint16_t communicator = 0; ///< Into CommCalls::communicators.
    CommOp kind = CommOp::Other;
    bool isFromRange = false; ///< Whether NCCL's range, rather than the kernel's name, gave the kind.

    std::optional<int64_t> size() const { return bytes == NcclPayload::kAbsent ? std::nullopt : std::optional(bytes); }
};

struct CommCalls {
    std::vector<CommCall> list;                ///< In order of time.
    std::vector<uint64_t> communicators = {0}; ///< NCCL's ids; 0 stands for unknown.
    std::vector<Membership> groups = {{}};     ///< Parallel to them. The size is 0 where the trace does not give it.

    /// Null where `op` does not communicate.
    const CommCall* find(EventId op) const;
};

/// Describes each of the rank's communication kernels, from the framework's call or NCCL's range around its launch.
CommCalls listCommCalls(const Trace& trace, const NameTraits& traits, const Rank& rank);

} // namespace nsx
