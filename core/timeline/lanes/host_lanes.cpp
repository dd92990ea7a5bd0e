#include "core/analysis/names/short_names.h"
#include "core/timeline/lanes/lane_builder.h"
#include "core/timeline/lanes/range_facts.h"

namespace nsx {
namespace {

/// One of a thread's lists, of which nothing is known but names and times.
class HostModel : public TrackModel {
public:
    HostModel(const Timeline& timeline, ThreadId thread, const Events& list, TrackStyle look = {})
        : TrackModel(timeline, {.thread = thread}, look), m_threadId(thread), m_thread(m_trace.threads[thread]),
          m_list(list) {}

    const Events& events() const override { return m_list; }

protected:
    ThreadId m_threadId;
    const Thread& m_thread;

private:
    const Events& m_list;
};

class RangeModel : public HostModel {
public:
    RangeModel(const Timeline& timeline, ThreadId thread, const Ranges& ranges)
        : HostModel(timeline, thread, ranges, {.isRange = true, .nests = true}) {}

    void addDetails(EventId range, EventDetails& details) const override {
        addRange(m_trace, {m_threadId, range}, details.facts);
    }
};

std::vector<EventRef> launchedBy(const Timeline& timeline, ThreadId thread, EventId call) {
    // A launch's operations follow it closely, even when the queue is deep, so the search can stop early.
    constexpr Index kReach = 200'000;
    constexpr size_t kMost = 2'000;
    const Trace& trace = timeline.run->trace;
    std::vector<EventRef> launched;
    for (const Rank& rank : trace.devices) {
        if (rank.process != trace.threads[thread].process)
            continue;
        const Operations& ops = rank.ops;
        const EventId first = ops.firstFrom(trace.threads[thread].calls.start[call] - kMillisecond);
        for (EventId op = first; op < ops.size() && op - first < kReach && launched.size() < kMost; ++op) {
            if (ops.launch[op] != call || ops.thread[op] != thread)
                continue;
            if (const auto ref = timeline.find(ops, op))
                launched.push_back(*ref);
        }
    }
    return launched;
}

class CallModel : public HostModel {
public:
    CallModel(const Timeline& timeline, ThreadId thread, const Calls& calls)
        : HostModel(timeline, thread, calls, {.nests = true}) {}

    QString label(EventId call) const override { return printable(toQString(plainCallName(nameOf(call)))); }
    void addDetails(EventId call, EventDetails& details) const override {
        addStack(m_trace, m_trace.rangeOf(m_threadId, call), details.facts);
    }
    EventLinks links(EventRef ref) const override { return {ref, launchedBy(m_timeline, m_threadId, ref.event)}; }
};

/// Threads that launch, or that label their work, are shown with the host; the rest only on request.
bool isQuiet(const Run& run, const Thread& thread) {
    return thread.ranges.empty() && thread.openRanges.empty() &&
           std::none_of(thread.calls.name.begin(), thread.calls.name.end(), [&](NameId name) {
               const CallKind kind = run.traits.callKind(name);
               return kind == CallKind::Launch || kind == CallKind::Replay || kind == CallKind::Enqueue ||
                      kind == CallKind::Copy;
           });
}

void addThread(LaneBuilder& builder, ThreadId index, bool isMain) {
    const Thread& thread = builder.trace.threads[index];
    const bool quiet = !isMain && isQuiet(builder.run, thread);
    const QString tid = QString::number(thread.tid);
    const auto add = [&](const char* key, const char* mainTitle, const char* title, const TrackModel& model) -> Lane& {
        Lane& lane =
            builder.beginLane(tid + '/' + key, isMain ? mainTitle : title, (tid + ' ' + thread.name).trimmed());
        lane.isHost = true;
        lane.isQuiet = quiet;
        builder.addAll(model);
        return lane;
    };
    add("nvtx", QT_TR_NOOP("Host: NVTX"), QT_TR_NOOP("NVTX: %1"), builder.make<RangeModel>(index, thread.ranges))
        .foldedLevels = builder.foldedRangeLevels();
    add("unclosed", QT_TR_NOOP("Host: unclosed NVTX"), QT_TR_NOOP("Unclosed NVTX: %1"),
        builder.make<HostModel>(index, thread.openRanges, TrackStyle{.isRange = true}))
        .foldedLevels = 1;
    add("marks", QT_TR_NOOP("Host: NVTX marks"), QT_TR_NOOP("NVTX marks: %1"),
        builder.make<HostModel>(index, thread.marks, TrackStyle{.isInstant = true}));
    add("cuda", QT_TR_NOOP("Host: CUDA calls"), QT_TR_NOOP("CUDA calls: %1"),
        builder.make<CallModel>(index, thread.calls))
        .foldedLevels = 1;
    add("libraries", QT_TR_NOOP("Host: cuBLAS, cuDNN"), QT_TR_NOOP("cuBLAS, cuDNN: %1"),
        builder.make<HostModel>(index, thread.libraryCalls));
    add("os", QT_TR_NOOP("Host: OS runtime"), QT_TR_NOOP("OS runtime: %1"),
        builder.make<HostModel>(index, thread.osCalls))
        .foldedLevels = 1;
}

} // namespace

void addHostLanes(LaneBuilder& builder) {
    const auto activity = [&](ThreadId i) {
        return builder.trace.threads[i].calls.size() + builder.trace.threads[i].ranges.size();
    };
    std::vector<ThreadId> threads = builder.threads;
    std::stable_sort(threads.begin(), threads.end(), [&](ThreadId a, ThreadId b) { return activity(a) > activity(b); });
    for (const ThreadId thread : threads)
        addThread(builder, thread, thread == threads.front());
}

} // namespace nsx
