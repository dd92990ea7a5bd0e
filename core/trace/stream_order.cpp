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

bool overlapsOnAnyStream(const Rank& rank) {
    const Operations& ops = rank.ops;
    std::vector<Nanos> ends(rank.streams.size(), kAllTime.start);
    for (EventId first, last; first < ops.size(); first = last) {
        const uint16_t stream = ops.stream[first];
        Nanos end = ends[stream];
        for (; last < ops.size() && ops.stream[last] == stream; end = ops.end[last], ++last) {
            if (ops.start[last] < end)
                return true;
        }
        ends[stream] = end;
    }
    return false;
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
        size_t kernels = 0;
        size_t held = 0;
    };
    Operations& ops = rank.ops;
    std::vector<Stream> streams(rank.streams.size());
    for (EventId op; op < ops.size(); ++op) {
        if (!ops.isKernel(op) || rank.streams[ops.stream[op]] == kUnknownStream)
            continue;
        Stream& stream = streams[ops.stream[op]];
        ++stream.kernels;
        if (stream.latest != kNone && ops.end[op] < ops.end[stream.latest]) {
            ++stream.held;
            continue;
        }
        const EventId before = std::exchange(stream.latest, op);
        if (before == kNone || ops.end[before] <= ops.start[op] || op - before > UINT16_MAX)
            continue;
        if (ops.waitsFor.empty()) {
            ops.waitsFor.resize(ops.size());
            std::fill(ops.waitsFor.begin(), ops.waitsFor.end(), 0);
        }
        ops.waitsFor[op] = uint16_t(op - before);
    }
    for (EventId op; op < ops.waitsFor.size(); ++op) {
        if (const Stream& stream = streams[ops.stream[op]]; isMixed(stream.held, stream.kernels))
            ops.waitsFor[op] = 0;
    }
}

} // namespace nsx
