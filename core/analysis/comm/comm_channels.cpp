#include "core/analysis/comm/comm_channels.h"

#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"
#include "core/base/containers/search.h"

namespace nsx {
namespace {

/// The median distance between the ends of the two channels' calls; nothing unless they overlap one to one.
std::optional<double> endDistance(const Channel& a, const Channel& b, Nanos slack) {
    constexpr size_t kSample = 400;
    const Span common = Span{a.span(0).start, a.span(a.size() - 1).end}.clippedTo(
        {b.span(0).start - slack, b.span(b.size() - 1).end + slack});
    // From the middle of the capture, where start-up's odd calls are over.
    size_t i = a.countEndedBy(common.start);
    const size_t last = countBefore(a.calls, [&](const CommCall* call) { return a.ops->start[call->op] < common.end; });
    i = last > i + kSample ? (i + last - kSample) / 2 : i;
    if (common.empty() || i >= last)
        return std::nullopt;
    size_t j = b.countEndedBy(a.span(i).start - slack);
    std::vector<double> distances;
    size_t misses = 0;
    const bool isPairwise = a.kind() == CommOp::SendRecv;
    while (i < last && j < b.size() && distances.size() + misses < kSample) {
        const Span x = a.span(i);
        const Span y = b.span(j);
        if (Span{x.start - slack, x.end + slack}.overlaps(y) && (!isPairwise || endTogether(x, y))) {
            distances.push_back(double(std::abs(x.end - y.end)));
            ++i;
            ++j;
        } else {
            // All the calls in a hole of the other's records are one miss.
            ++misses;
            if (x.end < y.end)
                i = std::max(i + 1, a.countEndedBy(y.start - slack));
            else
                j = std::max(j + 1, b.countEndedBy(x.start - slack));
        }
    }
    return !distances.empty() && thresholds::kMissedCallsOneIn * misses <= distances.size()
               ? std::optional(medianOf(distances))
               : std::nullopt;
}

} // namespace

bool endTogether(Span call, Span other) {
    return std::abs(call.end - other.end) <= std::min(call.length(), other.length()) + thresholds::kSendReceiveSlack;
}

size_t Channel::countEndedBy(Nanos time) const {
    return countBefore(calls, [&](const CommCall* call) { return ops->end[call->op] <= time; });
}

std::map<ChannelKey, Channels> listChannels(const Trace& trace, std::vector<CommCalls>& calls) {
    // An id that only one rank has cannot find it a partner.
    std::map<uint64_t, int> holders;
    for (const CommCalls& ofRank : calls) {
        for (const uint64_t id : ofRank.communicators)
            ++holders[id];
    }
    const bool isAnyShared =
        std::any_of(holders.begin(), holders.end(), [](auto& entry) { return entry.first != 0 && entry.second > 1; });
    std::map<ChannelKey, Channels> channels;
    for (RankId rank; rank < calls.size(); ++rank) {
        for (CommCall& call : calls[rank].list) {
            Channels& alike = channels[{call.kind, isAnyShared ? calls[rank].communicators[call.communicator] : 0}];
            if (alike.empty() || alike.back().rank != rank)
                alike.push_back({rank, &trace.devices[rank].ops});
            alike.back().calls.push_back(&call);
        }
    }
    return channels;
}

std::vector<std::vector<const Channel*>> inferGroups(const Channels& channels, Nanos slack) {
    std::vector<std::vector<const Channel*>> groups;
    std::vector<bool> isTaken(channels.size());
    // Each search reads all the channels. A long pipeline has no groups, and would cost the square of its stages.
    constexpr size_t kMostVainSearches = 32;
    size_t vainSearches = 0;
    for (size_t first = 0; first < channels.size(); ++first) {
        if (isTaken[first])
            continue;
        std::vector<std::pair<double, size_t>> partners;
        for (size_t other = first + 1; other < channels.size() && vainSearches < kMostVainSearches; ++other) {
            if (isTaken[other] || channels[other].rank == channels[first].rank)
                continue;
            if (const auto distance = endDistance(channels[first], channels[other], slack))
                partners.emplace_back(*distance, other);
        }
        vainSearches = partners.empty() ? vainSearches + 1 : 0;
        std::sort(partners.begin(), partners.end());
        // Two groups that work in step overlap too, but their calls do not end together.
        const Span typical = channels[first].span(channels[first].size() / 2);
        std::vector<const Channel*>& group = groups.emplace_back(1, &channels[first]);
        for (const auto& [distance, other] : partners) {
            const RankId rank = channels[other].rank;
            const double tolerance = std::max({thresholds::kGroupEndFactor * partners.front().first,
                                               double(thresholds::kGroupEndSlack + slack),
                                               double(typical.length()) / thresholds::kGroupEndOneIn});
            if (distance <= tolerance &&
                std::none_of(group.begin(), group.end(), [rank](auto* c) { return c->rank == rank; })) {
                group.push_back(&channels[other]);
                isTaken[other] = true;
            }
        }
    }
    return groups;
}

} // namespace nsx
