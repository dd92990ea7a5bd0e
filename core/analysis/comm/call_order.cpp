#include "core/analysis/comm/call_order.h"

#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

/// Calls `visit(collective, count)` for the rank's matched barriers, with the number of the channel's calls before
/// each.
template <typename Visit>
void forEachBarrier(const Channel& channel, const CommCalls& all, const Visit& visit) {
    size_t count = 0;
    for (const CommCall& call : all.list) {
        if (count < channel.size() && channel.calls[count] == &call)
            ++count;
        else if (isBarrier(call.kind) && call.collective != kNone)
            visit(call.collective, int64_t(count));
    }
}

} // namespace

CallOrder::CallOrder(const Channel& reference, const std::vector<CommCalls>& calls)
    : m_reference(reference), m_calls(calls) {
    forEachBarrier(reference, calls[reference.rank],
                   [&](Index collective, int64_t count) { m_callsBeforeBarrier[collective] = count; });
}

double CallOrder::meanDistance(const Channel& other, int64_t offset) const {
    const int64_t first = std::max<int64_t>(0, -offset);
    const int64_t last = std::min(int64_t(m_reference.size()), int64_t(other.size()) - offset);
    double sum = 0;
    for (int64_t i = first; i < last; ++i)
        sum += double(std::abs(m_reference.span(size_t(i)).end - other.span(size_t(i + offset)).end));
    return sum / double(last - first);
}

std::optional<int64_t> CallOrder::offsetOf(const Channel& other) const {
    // All ranks make their calls in one order, so as many lie before a barrier on each, but for those that a capture
    // lacks.
    Groups<int64_t> votes;
    int64_t barriers = 0;
    forEachBarrier(other, m_calls[other.rank], [&](Index collective, int64_t count) {
        if (const int64_t* referenceCount = m_callsBeforeBarrier.find(collective)) {
            ++votes[uint64_t(count - *referenceCount)];
            ++barriers;
        }
    });
    if (barriers > 0 && 100 * votes.largest().front()->value >= thresholds::kOverlappingCallsPercent * barriers)
        return int64_t(votes.largest().front()->key);
    const int64_t surplus = int64_t(other.size()) - int64_t(m_reference.size());
    if (barriers > 0 && surplus != 0)
        return std::nullopt;
    // One capture began later, or else it ended earlier.
    return meanDistance(other, surplus) < meanDistance(other, 0) ? surplus : 0;
}

} // namespace nsx
