#pragma once

#include "core/analysis/comm/comm_calls.h"

namespace nsx {

/// One rank's calls of one operation on one communicator, in order. Matching is done between channels.
struct Channel {
    RankId rank;
    const Operations* ops = nullptr;
    std::vector<CommCall*> calls;

    size_t size() const { return calls.size(); }
    CommOp kind() const { return calls.front()->kind; }
    Span span(size_t i) const { return ops->workSpan(calls[i]->op); }
    size_t countEndedBy(Nanos time) const;
};
using Channels = std::vector<Channel>;

/// Whether they can be a send and its receive. A pipeline's last stage waits all through the first one's send, too.
bool endTogether(Span call, Span other);

struct ChannelKey {
    CommOp kind;
    uint64_t communicator; ///< 0 where unknown.

    auto operator<=>(const ChannelKey&) const = default;
};

/// The channels that may be each other's partners, in order of rank.
std::map<ChannelKey, Channels> listChannels(const Trace& trace, std::vector<CommCalls>& calls);

/// Tells apart the groups among channels whose communicator is unknown, such as the tensor-parallel ones inside a
/// pipeline: partners' calls nearly always overlap, and end together. No group has two channels of one rank.
std::vector<std::vector<const Channel*>> inferGroups(const Channels& channels, Nanos slack);

} // namespace nsx
