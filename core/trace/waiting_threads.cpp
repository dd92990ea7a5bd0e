#include "core/trace/waiting_threads.h"

#include "core/base/containers/groups.h"

namespace nsx {
namespace {

/// A thread that is waited for launches many kernels in a row. Two that run side by side take turns all the time.
constexpr int64_t kLaunchesInATurn = 4;

struct Launches {
    int64_t inRanges = 0;
    int64_t outside = 0;
};

/// Nothing unless the waiter is outside CUDA, and stays there, for nearly all of the other's calls.
EventColumn<EventId> rangesOfWaiter(const Thread& waiter, const Calls& calls) {
    EventColumn<EventId> ranges;
    int64_t interruptions = 0;
    EventId nextCall;
    EventId nextRange;
    EventId open = kNone;
    for (EventId call; call < calls.size(); ++call) {
        const Span span = calls.span(call);
        const EventId before = nextCall;
        while (nextCall < waiter.calls.size() && waiter.calls.start[nextCall] <= span.start)
            ++nextCall;
        const bool isInCall = nextCall > 0 && waiter.calls.end[nextCall.previous()] > span.start;
        interruptions += isInCall || nextCall != before ? 1 : 0;
        for (; nextRange < waiter.ranges.size() && waiter.ranges.start[nextRange] <= span.start; ++nextRange)
            open = nextRange;
        while (open != kNone && waiter.ranges.end[open] <= span.start)
            open = waiter.ranges.parent[open];
        ranges.append(!isInCall && open != kNone && waiter.ranges.end[open] >= span.end ? open : kNone);
    }
    return kLaunchesInATurn * interruptions <= calls.size() ? std::move(ranges) : EventColumn<EventId>();
}

} // namespace

void linkWaitingThreads(const Process& process, std::vector<Thread>& threads, const std::vector<Rank*>& ranks) {
    const auto hasRanges = [&](ThreadId thread) { return !threads[thread].ranges.empty(); };
    if (process.threads.size() < 2 || std::none_of(process.threads.begin(), process.threads.end(), hasRanges))
        return;
    Groups<Launches> byThread;
    for (const Rank* rank : ranks) {
        const Operations& ops = rank->ops;
        ops.forEachLauncher([&](ThreadId thread, EventId first, EventId last) {
            int64_t outside = 0;
            for (EventId op = first; op < last; ++op)
                outside += threads[thread].calls.range[ops.launch[op]] == kNone ? 1 : 0;
            byThread[thread].outside += outside;
            byThread[thread].inRanges += last - first - outside;
        });
    }
    // The first to launch inside a range: the backward thread may have ranges too, such as NCCL's, but begins later.
    const auto waiter =
        std::find_if(byThread.begin(), byThread.end(), [](const auto& entry) { return entry.value.inRanges > 0; });
    for (auto other = byThread.begin(); waiter != byThread.end() && other != byThread.end(); ++other) {
        if (other == waiter || other->value.outside == 0)
            continue;
        Thread& thread = threads[other->key];
        thread.waiter = ThreadId(waiter->key);
        thread.calls.waitersRange = rangesOfWaiter(threads[waiter->key], thread.calls);
    }
}

} // namespace nsx
