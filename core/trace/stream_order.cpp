#include "core/trace/stream_order.h"

namespace nsx {
namespace {

/// A kernel that starts early may, rarely, end before its predecessor does. Three in a row do not.
constexpr int kContradictions = 3;
/// One is enough where the kernel claims to go on this much longer.
constexpr Nanos kFlagrantExcess = kSecond;
/// Where more of a stream's kernels than one in so many hold others, it is several queues under one id.
constexpr size_t kMixedStreamOneIn = 50;

bool isMixed(size_t holders, size_t operations) {
    return holders > 2 && kMixedStreamOneIn * holders > operations;
}

struct StreamCheck {
    struct Suspect {
        EventId op;
        int inside = 0;
    };
    std::vector<Suspect> running;
    std::vector<EventId> contradicted;
    size_t operations = 0;

    void see(const Operations& ops, EventId op) {
        // More at once are no queue at all. The bound keeps this linear.
        constexpr size_t kMostRunning = 16;
        ++operations;
        // Nearly always the one kernel before it has ended.
        if (running.size() == 1 && ops.end[running.front().op] <= ops.start[op] && !ops.isTransfer(op)) {
            running.front() = {op};
            return;
        }
        std::erase_if(running, [&](Suspect& suspect) {
            const Nanos excess = ops.end[suspect.op] - ops.end[op];
            // The branches of one graph run side by side, and may all bear the launch's stream.
            const bool isSameGraph = ops.kind[op] != OpKind::Kernel && ops.launch[op] == ops.launch[suspect.op];
            if (excess > 0 && !isSameGraph && (++suspect.inside == kContradictions || excess > kFlagrantExcess)) {
                contradicted.push_back(suspect.op);
                return true;
            }
            return ops.end[suspect.op] <= ops.start[op];
        });
        if (!ops.isTransfer(op) && running.size() < kMostRunning)
            running.push_back({op});
    }
};

void removeOperations(Operations& ops, const std::vector<EventId>& sorted) {
    ops.forEachColumn([&](auto& column) {
        if (column.empty())
            return;
        for (size_t i = 0; i < sorted.size(); ++i)
            column.copy(sorted[i] + 1, i + 1 < sorted.size() ? size_t(sorted[i + 1]) : column.size(), sorted[i] - i);
        column.truncate(column.size() - sorted.size());
    });
}

} // namespace

StreamOverlap worstOverlapOf(const Rank& rank) {
    const Operations& ops = rank.ops;
    std::vector<Nanos> ends(rank.streams.size(), kAllTime.start);
    bool startsEarly = false;
    for (EventId first, last; first < ops.size(); first = last) {
        const uint16_t stream = ops.stream[first];
        Nanos end = ends[stream];
        for (; last < ops.size() && ops.stream[last] == stream; end = ops.end[last], ++last) {
            if (ops.end[last] < end)
                return StreamOverlap::EarlyEnd;
            startsEarly |= ops.start[last] < end;
        }
        ends[stream] = end;
    }
    return startsEarly ? StreamOverlap::EarlyStart : StreamOverlap::None;
}

void dropContradicted(RankDraft& draft) {
    Operations& ops = draft.rank.ops;
    std::vector<StreamCheck> streams(draft.rank.streams.size());
    for (EventId op; op < ops.size(); ++op)
        streams[ops.stream[op]].see(ops, op);
    std::vector<EventId> dropped;
    for (size_t i = 0; i < streams.size(); ++i) {
        const StreamCheck& stream = streams[i];
        if (draft.rank.streams[i] != kUnknownStream && !isMixed(stream.contradicted.size(), stream.operations))
            dropped.insert(dropped.end(), stream.contradicted.begin(), stream.contradicted.end());
    }
    if (dropped.empty())
        return;
    std::sort(dropped.begin(), dropped.end());
    for (const EventId op : dropped)
        draft.droppedDurations.push_back(ops.duration(op));
    removeOperations(ops, dropped);
}

void linkEarlyStarts(Rank& rank) {
    struct Stream {
        EventId latest = kNone; ///< The kernel that ends last so far.
        Nanos latestEnd = kAllTime.start;
        size_t kernels = 0;
        size_t held = 0;
    };
    Operations& ops = rank.ops;
    std::vector<Stream> streams(rank.streams.size());
    std::vector<std::pair<EventId, uint16_t>> waits;
    for (EventId op; op < ops.size();) {
        const uint16_t slot = ops.stream[op];
        Stream stream = streams[slot];
        for (; op < ops.size() && ops.stream[op] == slot; ++op) {
            if (!ops.isKernel(op))
                continue;
            ++stream.kernels;
            if (ops.end[op] < stream.latestEnd) {
                ++stream.held;
                continue;
            }
            if (ops.start[op] < stream.latestEnd && op - stream.latest <= UINT16_MAX) [[unlikely]]
                waits.emplace_back(op, uint16_t(op - stream.latest));
            stream.latest = op;
            stream.latestEnd = ops.end[op];
        }
        streams[slot] = stream;
    }
    for (const auto& [op, distance] : waits) {
        const uint16_t slot = ops.stream[op];
        if (rank.streams[slot] == kUnknownStream || isMixed(streams[slot].held, streams[slot].kernels))
            continue;
        if (ops.waitsFor.empty()) {
            ops.waitsFor.resize(ops.size());
            std::fill(ops.waitsFor.begin(), ops.waitsFor.end(), 0);
        }
        ops.waitsFor[op] = distance;
    }
}

} // namespace nsx
