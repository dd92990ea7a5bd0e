#include "core/analysis/comm/collectives.h"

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
    Matcher(std::vector<Collective>& matched, Nanos slack) : m_matched(matched), m_slack(slack) {}

    void match(const ChannelKey& key, const Channels& channels) {
        if (channels.size() < 2)
            return;
        if (key.communicator != 0 && (key.kind != CommOp::SendRecv || channels.size() == 2)) {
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
        for (const Group& group : inferGroups(channels, m_slack))
            matchGroup(group);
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
        Collective collective = {first->span().start, last->span().start, 0, last->channel->rank,
                                 uint16_t(members.size())};
        for (const Member& member : members) {
            collective.transfer += std::max<Nanos>(0, member.span().end - collective.lastStart);
            member.channel->calls[member.call]->collective = Index(m_matched.size());
        }
        collective.transfer /= Nanos(members.size());
        m_matched.push_back(collective);
    }

    /// Order alone also pairs a broadcast or a send that ended before its receiver began.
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
        if (group.size() < 2)
            return;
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
            const Nanos shorter = std::min(calls[i].span().length(), calls[j].span().length());
            if (!calls[i].isMatched() && !calls[j].isMatched() && distance <= shorter + thresholds::kSendReceiveSlack)
                record({calls[i], calls[j]});
        }
    }

    std::vector<Collective>& m_matched;
    Nanos m_slack;
};

} // namespace

std::vector<std::pair<RankId, EventId>> Collectives::members(const Trace& trace, Index collective) const {
    std::vector<std::pair<RankId, EventId>> found;
    const Collective& wanted = matched[collective];
    for (RankId rank; rank < calls.size(); ++rank) {
        const Operations& ops = trace.devices[rank].ops;
        const std::vector<CommCall>& list = calls[rank].list;
        auto call = std::partition_point(list.begin(), list.end(),
                                         [&](const CommCall& c) { return ops.start[c.op] < wanted.firstStart; });
        for (; call != list.end() && ops.start[call->op] <= wanted.lastStart; ++call) {
            if (call->collective == collective)
                found.emplace_back(rank, call->op);
        }
    }
    return found;
}

Collectives matchCollectives(const Trace& trace, std::vector<CommCalls> calls) {
    Collectives collectives = {std::move(calls)};
    Matcher matcher(collectives.matched, trace.files.size() > 1 ? thresholds::kClockSlack : 0);
    for (const auto& [key, channels] : listChannels(trace, collectives.calls))
        matcher.match(key, channels);
    return collectives;
}

} // namespace nsx
