#include "core/analysis/comm/collectives.h"

#include "core/analysis/comm/call_order.h"
#include "core/analysis/comm/comm_channels.h"
#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

using Group = std::vector<const Channel*>;

struct Member {
    const Channel* channel;
    size_t call;

    Span span() const { return channel->span(call); }
    bool isMatched() const { return channel->calls[call]->collective != kNone; }
};

class Matcher {
public:
    /// `slack` allows for what is left of the difference between two machines' clocks.
    Matcher(Collectives& collectives, Nanos slack, bool lacksRanks)
        : m_calls(collectives.calls), m_matched(collectives.matched), m_slack(slack), m_lacksRanks(lacksRanks),
          m_homes(m_calls.size()) {}

    /// Barriers must come before rooted calls, as they do in the order of keys.
    void match(const ChannelKey& key, const Channels& channels) {
        if (channels.size() < 2)
            return;
        // Replicas that each have a world of their own name their groups alike.
        const Channel& one = channels.front();
        const int groupSize = m_calls[one.rank].groups[one.calls.front()->communicator].size;
        const bool isOneGroup = key.communicator != 0 && (groupSize == 0 || channels.size() <= size_t(groupSize));
        if (isOneGroup && (key.kind != CommOp::SendRecv || channels.size() == 2)) {
            Group all;
            for (const Channel& channel : channels)
                all.push_back(&channel);
            return matchGroup(all);
        }
        matchInferredGroups(channels);
        // A rank in two groups, say for tensor and for data parallelism, gives each a stream of its own.
        if (const Channels rest = unmatchedByStream(channels); key.kind != CommOp::SendRecv)
            matchInferredGroups(rest);
        else
            matchPairs(rest);
    }

private:
    void matchInferredGroups(const Channels& channels) {
        std::vector<Group> groups = inferGroups(channels, m_slack);
        if (!channels.empty() && isRooted(channels.front().kind()))
            adoptLoners(groups);
        for (const Group& group : groups)
            matchGroup(group);
    }

    /// A root that runs ahead overlaps nobody. It joins the ranks that make as many calls, and share its barriers.
    void adoptLoners(std::vector<Group>& groups) const {
        for (Group& loner : groups) {
            const auto fits = [&](const Group& group) {
                if (group.empty() || m_homes[group[0]->rank].group != m_homes[loner[0]->rank].group)
                    return false;
                const auto [fewer, more] = std::minmax({group[0]->size(), loner[0]->size()});
                return thresholds::kMissedCallsOneIn * (more - fewer) <= more &&
                       std::none_of(group.begin(), group.end(), [&](auto* c) { return c->rank == loner[0]->rank; });
            };
            const auto home = loner.size() == 1 ? std::find_if(groups.begin(), groups.end(), fits) : groups.end();
            if (home != groups.end())
                home->push_back(std::exchange(loner, {}).front());
        }
    }

    static Channels unmatchedByStream(const Channels& channels) {
        Channels split;
        for (const Channel& channel : channels) {
            std::map<uint16_t, std::vector<CommCall*>> byStream;
            for (CommCall* call : channel.calls) {
                if (call->collective == kNone)
                    byStream[channel.ops->stream[call->op]].push_back(call);
            }
            for (auto& entry : byStream)
                split.push_back({channel.rank, channel.ops, std::move(entry.second)});
        }
        return split;
    }

    /// No rank can finish a collective before all have started it.
    bool overlap(const std::vector<Member>& members) const {
        Span common = kAllTime;
        for (const Member& member : members)
            common = {std::max(common.start, member.span().start), std::min(common.end, member.span().end)};
        return common.start < common.end + m_slack;
    }

    void record(const std::vector<Member>& members) {
        const auto [first, last] =
            std::minmax_element(members.begin(), members.end(),
                                [](const Member& a, const Member& b) { return a.span().start < b.span().start; });
        Collective collective = {.firstStart = first->span().start,
                                 .lastStart = last->span().start,
                                 .waitStart = last->span().start,
                                 .lastRank = last->channel->rank,
                                 .size = uint16_t(members.size())};
        if (const CommCall& call = *last->channel->calls[last->call]; m_lacksRanks && call.kind != CommOp::SendRecv) {
            const int groupSize = m_calls[last->channel->rank].groups[call.communicator].size;
            collective.isSizeSure = groupSize > 0;
            collective.isPartial = groupSize == 0 || groupSize > collective.size;
            collective.size = uint16_t(std::clamp<int>(groupSize, collective.size, UINT16_MAX));
        }
        Nanos present = 0;
        for (const Member& member : members) {
            member.channel->calls[member.call]->collective = Index(m_matched.size());
            if (member.span().end + m_slack < collective.lastStart)
                continue;
            ++present;
            collective.waitStart = std::min(collective.waitStart, member.span().start);
            collective.transfer += std::max<Nanos>(0, member.span().end - collective.lastStart);
        }
        collective.transfer /= present;
        m_matched.push_back(collective);
    }

    /// False, with nothing matched, where the order of some rank's calls cannot be lined up.
    bool matchByOrder(const Group& group) {
        const CallOrder order(*group.front(), m_calls);
        std::vector<int64_t> offsets;
        int64_t first = 0;
        int64_t last = INT64_MAX;
        for (const Channel* channel : group) {
            const std::optional<int64_t> offset = order.offsetOf(*channel);
            if (!offset)
                return false;
            offsets.push_back(*offset);
            first = std::max(first, -*offset);
            last = std::min(last, int64_t(channel->size()) - *offset);
        }
        std::vector<Member> members(group.size());
        for (int64_t call = first; call < last; ++call) {
            for (size_t i = 0; i < group.size(); ++i)
                members[i] = {group[i], size_t(call + offsets[i])};
            record(members);
        }
        return true;
    }

    void noteHomes(const Group& group) {
        ++m_groupCount;
        for (const Channel* channel : group) {
            if (Home& home = m_homes[channel->rank]; channel->size() > home.calls)
                home = {m_groupCount, channel->size()};
        }
    }

    /// Order alone also pairs a send that ended before its receiver began.
    bool agreeInOrder(const Group& group) const {
        const size_t count = group.front()->size();
        if (std::any_of(group.begin(), group.end(),
                        [count](const Channel* channel) { return channel->size() != count; }))
            return false;
        std::vector<Member> members(group.size());
        size_t tried = 0;
        size_t overlapping = 0;
        for (size_t call = 0; call < count; call += 1 + count / 500, ++tried) {
            std::transform(group.begin(), group.end(), members.begin(), [call](const Channel* c) {
                return Member{c, call};
            });
            overlapping += overlap(members) ? 1 : 0;
        }
        return 100 * overlapping >= thresholds::kOverlappingCallsPercent * tried;
    }

    void matchGroup(const Group& group) {
        if (group.size() < 2 || (isRooted(group.front()->kind()) && matchByOrder(group)))
            return;
        if (isBarrier(group.front()->kind()))
            noteHomes(group);
        const bool isInOrder = agreeInOrder(group);
        std::vector<Member> heads;
        for (const Channel* channel : group)
            heads.push_back({channel, 0});
        while (std::all_of(heads.begin(), heads.end(),
                           [](const Member& head) { return head.call < head.channel->size(); })) {
            if (isInOrder || overlap(heads)) {
                record(heads);
                for (Member& head : heads)
                    ++head.call;
            } else {
                // The call that ends first has no partner on some rank, whose capture began later.
                ++std::min_element(heads.begin(), heads.end(), [](const Member& a, const Member& b) {
                      return a.span().end < b.span().end;
                  })->call;
            }
        }
    }

    /// A send and its receive end together, whichever began first.
    void matchPairs(const Channels& channels) {
        std::vector<Member> calls;
        for (const Channel& channel : channels) {
            for (size_t call = 0; call < channel.size(); ++call)
                calls.push_back({&channel, call});
        }
        std::stable_sort(calls.begin(), calls.end(),
                         [](const Member& a, const Member& b) { return a.span().end < b.span().end; });
        std::vector<std::tuple<Nanos, size_t, size_t>> pairs;
        for (size_t i = 0; i < calls.size(); ++i) {
            for (size_t j = i + 1; j < std::min(calls.size(), i + thresholds::kSendReceiveReach); ++j) {
                if (calls[i].channel->rank != calls[j].channel->rank &&
                    calls[j].span().start < calls[i].span().end + m_slack)
                    pairs.emplace_back(calls[j].span().end - calls[i].span().end, i, j);
            }
        }
        std::sort(pairs.begin(), pairs.end());
        for (const auto& [distance, i, j] : pairs) {
            if (!calls[i].isMatched() && !calls[j].isMatched() && endTogether(calls[i].span(), calls[j].span()))
                record({calls[i], calls[j]});
        }
    }

    /// The group with which a rank has most barriers; 0 where it has none.
    struct Home {
        size_t group = 0;
        size_t calls = 0;
    };

    const std::vector<CommCalls>& m_calls;
    std::vector<Collective>& m_matched;
    Nanos m_slack;
    bool m_lacksRanks;
    std::vector<Home> m_homes; ///< By rank.
    size_t m_groupCount = 0;
};

} // namespace

std::vector<std::pair<RankId, EventId>> Collectives::members(const Trace& trace, Index collective) const {
    std::vector<std::pair<RankId, EventId>> found;
    const Collective& wanted = matched[collective];
    for (RankId rank; rank < calls.size(); ++rank) {
        const Operations& ops = trace.devices[rank].ops;
        const std::vector<CommCall>& list = calls[rank].list;
        auto call = std::partition_point(list.begin(), list.end(),
                                         [&](const CommCall& c) { return ops.workStart(c.op) < wanted.firstStart; });
        for (; call != list.end() && ops.workStart(call->op) <= wanted.lastStart; ++call) {
            if (call->collective == collective)
                found.emplace_back(rank, call->op);
        }
    }
    return found;
}

Collectives matchCollectives(const Trace& trace, std::vector<CommCalls> calls) {
    Collectives collectives = {std::move(calls)};
    Matcher matcher(collectives, trace.files.size() > 1 ? thresholds::kClockSlack : 0,
                    trace.jobSize() > trace.rankCount);
    for (const auto& [key, channels] : listChannels(trace, collectives.calls))
        matcher.match(key, channels);
    return collectives;
}

} // namespace nsx
