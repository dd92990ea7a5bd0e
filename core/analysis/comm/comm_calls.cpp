#include "core/analysis/comm/comm_calls.h"

#include "core/analysis/thresholds.h"
#include "core/base/containers/groups.h"
#include "core/base/containers/search.h"

#include <cctype>
#include <set>

namespace nsx {
namespace {

/// What a range's name means to us.
struct RangeRole {
    enum Kind : uint8_t { Unseen, Unrelated, Operation, Send, Receive, GroupStart, GroupEnd, Group } kind = Unseen;
    CommOp op = CommOp::Other;
};

RangeRole roleOf(std::string_view name) {
    // `--trace=nccl` names its ranges without the prefix, and without spaces or underscores, unlike a user's.
    const bool hasPrefix = name.starts_with("nccl");
    name.remove_prefix(hasPrefix ? 4 : 0);
    if (name == "GroupStart" || name == "GroupEnd")
        return {name == "GroupStart" ? RangeRole::GroupStart : RangeRole::GroupEnd};
    if (name == "API Group")
        return {RangeRole::Group};
    if (name == "Send" || name == "Recv")
        return {name == "Send" ? RangeRole::Send : RangeRole::Receive, CommOp::SendRecv};
    constexpr std::array<std::string_view, 10> operations = {"AllReduce", "AllGather", "ReduceScatter", "AlltoAll",
                                                             "AllToAll",  "Broadcast", "Bcast",         "Reduce",
                                                             "Gather",    "Scatter"};
    if (std::find(operations.begin(), operations.end(), name) != operations.end())
        return {RangeRole::Operation, commOpOf(name)};
    return {RangeRole::Unrelated};
}

class Describer {
public:
    Describer(const Trace& trace, const Rank& rank, size_t count)
        : m_trace(trace), m_ops(rank.ops), m_memberships(trace.processes[rank.process].memberships) {
        m_calls.list.reserve(count);
    }

    void add(EventId op) {
        std::optional<CommOp>& byName = m_kindsByName[m_ops.name[op]];
        if (!byName)
            byName = commOpOf(m_trace.names[m_ops.name[op]]);
        CommCall& call = m_calls.list.emplace_back(CommCall{.op = op, .kind = *byName});
        if (m_ops.launch[op] == kNone || m_ops.kind[op] != OpKind::Kernel)
            return;
        const Thread& thread = m_trace.threads[m_ops.thread[op]];
        if (const CollectiveCall* said = collectiveCallAt(thread, m_trace.launchSpan(m_ops, op).middle()))
            return describeAs(*said, call);
        EventId range = thread.calls.range[m_ops.launch[op]];
        for (int level = 0; level < thresholds::kNcclRangeLevels && range != kNone;
             ++level, range = thread.ranges.parent[range]) {
            const RangeRole role = roleAt(thread, range);
            if (role.kind == RangeRole::GroupEnd)
                return describeGroup(thread, range, callsBefore(thread, range), call);
            if (role.kind == RangeRole::Group)
                return describeGroup(thread, range, callsInside(thread, range), call);
            if (role.kind != RangeRole::Unrelated) {
                call.kind = role.op;
                call.isFromRange = true;
                addPayload(payloadAt(thread, range), call);
                return;
            }
        }
    }

    CommCalls take() { return std::move(m_calls); }

private:
    RangeRole roleAt(const Thread& thread, EventId range) {
        RangeRole& role = m_roles[thread.ranges.name[range]];
        if (role.kind == RangeRole::Unseen)
            role = roleOf(m_trace.names[thread.ranges.name[range]]);
        return role;
    }

    static const CollectiveCall* collectiveCallAt(const Thread& thread, Nanos time) {
        const std::vector<CollectiveCall>& all = thread.collectiveCalls;
        const size_t at = countBefore(all, [time](const CollectiveCall& call) { return call.span.end < time; });
        return at < all.size() && all[at].span.start <= time ? &all[at] : nullptr;
    }

    /// A barrier or a gather is whatever its kernel is. Of several kernels, the first carries the bytes.
    void describeAs(const CollectiveCall& said, CommCall& call) {
        std::optional<CommOp>& kind = m_kindsByName[said.operation];
        if (!kind)
            kind = commOpOf(m_trace.names[said.operation]);
        call.kind = *kind == CommOp::Other ? call.kind : *kind;
        call.isFromRange = true;
        const NcclPayload payload = {.communicator = said.communicator, .bytes = said.bytes};
        addPayload(&payload, call);
        if (std::exchange(m_lastSaid, &said) == &said && call.size())
            call.bytes = 0;
    }

    /// The next one is nearly always just after the last.
    const NcclPayload* payloadAt(const Thread& thread, EventId range) {
        const Column<NcclPayload>& all = thread.ncclPayloads;
        const Nanos start = thread.ranges.start[range];
        m_lastPayload = seekFrom(m_lastPayload, all.size(), [&](size_t i) { return all[i].start < start; });
        return m_lastPayload < all.size() && all[m_lastPayload].start == start ? &all[m_lastPayload] : nullptr;
    }

    void addPayload(const NcclPayload* payload, CommCall& call) {
        if (!payload)
            return;
        if (payload->bytes != NcclPayload::kAbsent)
            call.bytes = call.size().value_or(0) + payload->bytes;
        std::vector<uint64_t>& known = m_calls.communicators;
        const auto place = size_t(std::find(known.begin(), known.end(), payload->communicator) - known.begin());
        if (place == known.size() && place <= UINT16_MAX) {
            known.push_back(payload->communicator);
            const auto group = std::find_if(m_memberships.begin(), m_memberships.end(), [&](const Membership& one) {
                return one.communicator == payload->communicator;
            });
            m_calls.groups.push_back(group == m_memberships.end() ? Membership() : *group);
        }
        call.communicator = place < known.size() ? uint16_t(place) : 0;
    }

    /// In a group the kernel is launched by its end, and the calls stand before that, back to its start.
    const std::vector<EventId>& callsBefore(const Thread& thread, EventId groupEnd) {
        m_members.clear();
        int depth = 1;
        for (EventId range = groupEnd; depth > 0 && range > 0 && groupEnd - range < kGroupReach;) {
            const RangeRole role = roleAt(thread, --range);
            depth += role.kind == RangeRole::GroupEnd ? 1 : role.kind == RangeRole::GroupStart ? -1 : 0;
            m_members.push_back(range);
        }
        return m_members;
    }

    /// With `--trace=nccl` one range holds the calls and then the launch. Deeper down each call appears once more.
    const std::vector<EventId>& callsInside(const Thread& thread, EventId group) {
        m_members.clear();
        const EventId last = std::min(thread.ranges.firstFrom(thread.ranges.end[group]), EventId(group + kGroupReach));
        for (EventId range = last; range > group + 1; --range) {
            if (thread.ranges.parent[range.previous()] == group)
                m_members.push_back(range.previous());
        }
        return m_members;
    }

    /// `members` are in reverse order, so that the group's first call gives its kind.
    void describeGroup(const Thread& thread, EventId group, const std::vector<EventId>& members, CommCall& call) {
        CommCall sent = call;
        CommCall received = call;
        std::set<int32_t> targets;
        for (const EventId range : members) {
            const RangeRole role = roleAt(thread, range);
            const NcclPayload* payload = role.kind == RangeRole::Unrelated ? nullptr : payloadAt(thread, range);
            if (role.kind == RangeRole::Operation) {
                call.kind = role.op;
                call.isFromRange = true;
                addPayload(payload, call);
            } else if (role.kind == RangeRole::Send || role.kind == RangeRole::Receive) {
                addPayload(payload, role.kind == RangeRole::Send ? sent : received);
                (role.kind == RangeRole::Send ? sent : received).isFromRange = true;
                if (role.kind == RangeRole::Send)
                    targets.insert(payload ? payload->peer : int32_t(targets.size()));
            }
        }
        if (!call.isFromRange && (sent.isFromRange || received.isFromRange)) {
            call = sent.isFromRange ? sent : received;
            // An all-to-all sends to an unbroken run of ranks, itself included. A pipeline stage skips itself.
            const bool isExchange = sent.isFromRange && received.isFromRange && targets.size() >= 2 &&
                                    *targets.rbegin() - *targets.begin() + 1 == int32_t(targets.size());
            call.kind = isExchange ? CommOp::AllToAll : CommOp::SendRecv;
            if (isExchange && call.size())
                call.bytes /= int64_t(targets.size());
        }
        // One group can launch several kernels. The first carries its bytes.
        if (std::exchange(m_lastGroup, {&thread, group}) == std::pair(&thread, group) && call.size())
            call.bytes = 0;
    }

    /// How many ranges are searched for a group's calls.
    static constexpr Index kGroupReach = 4096;

    const Trace& m_trace;
    const Operations& m_ops;
    const std::vector<Membership>& m_memberships;
    const CollectiveCall* m_lastSaid = nullptr;
    size_t m_lastPayload = 0;
    Groups<std::optional<CommOp>> m_kindsByName;
    Groups<RangeRole> m_roles;
    std::pair<const Thread*, EventId> m_lastGroup;
    std::vector<EventId> m_members;
    CommCalls m_calls;
};

} // namespace

const char* commOpKey(CommOp op) {
    constexpr std::array keys = {"allreduce", "allgather", "reducescatter", "alltoall",
                                 "broadcast", "reduce",    "sendrecv",      "other"};
    return keys[size_t(op)];
}

const char* commOpTitle(CommOp op) {
    constexpr std::array titles = {"all-reduce", "all-gather", "reduce-scatter", "all-to-all",
                                   "broadcast",  "reduce",     "send/receive",   "other communication"};
    return titles[size_t(op)];
}

CommOp commOpOf(std::string_view name) {
    // Parameters say nothing, but "(anonymous namespace)" may come before the name.
    constexpr std::string_view kAnonymous = "(anonymous namespace)";
    if (const size_t at = name.find('('); name.substr(std::min(at, name.size())).starts_with(kAnonymous))
        name.remove_prefix(at + kAnonymous.size());
    std::string plain;
    for (const char c : name.substr(0, name.find('('))) {
        if (c != '_')
            plain += char(std::tolower(static_cast<unsigned char>(c)));
    }
    // Transformer Engine's userbuffers end in two letters for their operation.
    if (plain.find("userbuffersfp") != std::string::npos)
        return name.find("_rs") != name.npos   ? CommOp::ReduceScatter
               : name.find("_ag") != name.npos ? CommOp::AllGather
                                               : CommOp::AllReduce;
    constexpr auto words = std::to_array<std::pair<const char*, CommOp>>({{"allreduce", CommOp::AllReduce},
                                                                          {"crossdevicereduce", CommOp::AllReduce},
                                                                          {"ggmlcudaar", CommOp::AllReduce},
                                                                          {"allgather", CommOp::AllGather},
                                                                          {"reducescatter", CommOp::ReduceScatter},
                                                                          {"alltoall", CommOp::AllToAll},
                                                                          {"all2all", CommOp::AllToAll},
                                                                          {"moea2a", CommOp::AllToAll},
                                                                          {"dispatch", CommOp::AllToAll},
                                                                          {"combine", CommOp::AllToAll},
                                                                          {"broadcast", CommOp::Broadcast},
                                                                          {"bcast", CommOp::Broadcast},
                                                                          {"send", CommOp::SendRecv},
                                                                          {"recv", CommOp::SendRecv},
                                                                          {"reduce", CommOp::Reduce}});
    for (const auto& [word, op] : words) {
        if (plain.find(word) != std::string::npos)
            return op;
    }
    return CommOp::Other;
}

const CommCall* CommCalls::find(EventId op) const {
    const auto found =
        std::partition_point(list.begin(), list.end(), [op](const CommCall& call) { return call.op < op; });
    return found != list.end() && found->op == op ? &*found : nullptr;
}

CommCalls listCommCalls(const Trace& trace, const NameTraits& traits, const Rank& rank) {
    std::vector<EventId> ops;
    for (EventId op; op < rank.ops.size(); ++op) {
        if (isComm(traits.category(rank.ops.name[op])))
            ops.push_back(op);
    }
    Describer describer(trace, rank, ops.size());
    for (const EventId op : ops)
        describer.add(op);
    return describer.take();
}

} // namespace nsx
