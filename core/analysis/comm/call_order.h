#pragma once

#include "core/analysis/comm/comm_channels.h"
#include "core/base/containers/groups.h"

namespace nsx {

/// Lines up calls that need not overlap in time, such as broadcasts, with those of one channel.
class CallOrder {
public:
    /// `calls`, by rank, must have their barriers matched.
    CallOrder(const Channel& reference, const std::vector<CommCalls>& calls);

    /// Call `i` of the reference is call `i + offset` of `other`. Nothing where no one offset holds throughout.
    std::optional<int64_t> offsetOf(const Channel& other) const;

private:
    double meanDistance(const Channel& other, int64_t offset) const;

    const Channel& m_reference;
    const std::vector<CommCalls>& m_calls;
    Groups<int64_t> m_callsBeforeBarrier; ///< By collective.
};

} // namespace nsx
