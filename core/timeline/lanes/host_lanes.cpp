#include "core/analysis/host_code/call_sites.h"
#include "core/analysis/names/short_names.h"
#include "core/analysis/thresholds.h"
#include "core/timeline/lanes/lane_builder.h"
#include "core/timeline/lanes/range_facts.h"
#include "core/timeline/lanes/sample_model.h"

#include <QRegularExpression>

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

/// Operators, modules or Python's frames.
class StackModel : public HostModel {
public:
    StackModel(const Timeline& timeline, ThreadId thread, const NestedEvents& list)
        : HostModel(timeline, thread, list, {.isRange = true, .nests = true}), m_nested(list) {}

    void addDetails(EventId event, EventDetails& details) const override {
        addStack(m_trace, m_nested, m_nested.parent[event], QT_TRANSLATE_NOOP("nsx", "Inside"), details.facts);
    }

private:
    const NestedEvents& m_nested;
};

class OperatorModel : public StackModel {
public:
    using StackModel::StackModel;

    QString label(EventId event) const override {
        static const QRegularExpression onlyScalars(kBeforeSizes + QString(R"([\[\], ]*\z)"));
        return StackModel::label(event).remove(onlyScalars).replace(kBeforeSizes, " ");
    }
    QString shortLabel(EventId event) const override { return StackModel::label(event).section(kBeforeSizes, 0, 0); }
};

class FrameModel : public StackModel {
public:
    using StackModel::StackModel;

    /// "torch/nn/linear.py(130): forward" becomes "forward  linear.py(130)", so that a short bar shows the function.
    QString label(EventId event) const override {
        const QString name = StackModel::label(event);
        const qsizetype end = name.indexOf("): ");
        return end < 0 ? name : name.mid(end + 3) + "  " + name.left(end + 1).section('/', -1);
    }
    bool isAmong(EventId frame, const StackMatches& matches) const override {
        return matches[m_thread.frameStacks[frame]] == StackMatch::Itself;
    }
};

class GilWaitModel : public HostModel {
public:
    using HostModel::HostModel;

    std::optional<Hue> hue(EventId) const override { return Part::Host; }
    void addBriefFacts(EventId event, Facts& facts) const override {
        const Nanos time = events().span(event).middle();
        m_run.hostCode.forEachWait(m_threadId, {time, time + 1}, [&](Span, const ThreadWait* wait) {
            if (const Thread* holder = wait && wait->other ? &m_trace.threads[*wait->other] : nullptr)
                facts.push_back({QT_TRANSLATE_NOOP("nsx", "Held by"), holder->title()});
        });
    }
};

class OsCallModel : public HostModel {
public:
    using HostModel::HostModel;

    void addDetails(EventId call, EventDetails& details) const override {
        addCallStack(m_run, stackOfCall(m_run, m_threadId, events().span(call)), details.facts);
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
        addCallers(m_run, m_threadId, call, details.facts);
    }
    EventLinks links(EventRef ref) const override { return {ref, launchedBy(m_timeline, m_threadId, ref.event)}; }
};

/// Threads that launch, that label their work or that a launching one waits for are shown with the host; the rest only
/// on request.
bool isQuiet(const Run& run, ThreadId id, const std::vector<bool>& isAwaited) {
    const Thread& thread = run.trace.threads[id];
    return !isAwaited[id] && thread.ranges.empty() && thread.openRanges.empty() && thread.operators.empty() &&
           std::none_of(thread.calls.name.begin(), thread.calls.name.end(), [&](NameId name) {
               const CallKind kind = run.traits.callKind(name);
               return launchesKernels(kind) || kind == CallKind::Enqueue || kind == CallKind::Copy;
           });
}

/// By thread, whether the group's launching ones wait for it for a noticeable time.
std::vector<bool> awaitedThreads(const LaneBuilder& builder) {
    Groups<Nanos> times;
    for (const ThreadId thread : builder.threads) {
        for (const ThreadWait& wait : builder.run.hostCode.threads[thread].waits)
            times[wait.other.value_or(thread)] += wait.span.length();
    }
    std::vector<bool> isAwaited(builder.trace.threads.size());
    for (const auto& [thread, time] : times)
        isAwaited[thread] = thresholds::kNoticeableOneIn * time > builder.trace.gpuExtent.length();
    return isAwaited;
}

void addThread(LaneBuilder& builder, ThreadId index, bool isMain, bool quiet) {
    const Thread& thread = builder.trace.threads[index];
    const QString tid = QString::number(thread.tid);
    const auto begin = [&](const char* key, const char* mainTitle, const char* title) -> Lane& {
        Lane& lane = builder.beginLane(tid + '/' + key, isMain ? mainTitle : title, thread.title());
        lane.isHost = true;
        lane.isQuiet = quiet;
        return lane;
    };
    const auto add = [&](const char* key, const char* mainTitle, const char* title, const TrackModel& model) -> Lane& {
        Lane& lane = begin(key, mainTitle, title);
        builder.addAll(model);
        return lane;
    };
    Lane& ranges = add("nvtx", QT_TR_NOOP("Host: %1"), "%1", builder.make<RangeModel>(index, thread.ranges));
    const QString word = builder.trace.source->rangeWord();
    ranges.argument = isMain ? word : word + ": " + ranges.argument;
    ranges.foldedLevels = builder.foldedRangeLevels();
    begin("python", QT_TR_NOOP("Host: Python"), QT_TR_NOOP("Python: %1")).foldedLevels = 1;
    builder.addAll(builder.make<FrameModel>(index, thread.frames), 1);
    addFrameSummary(builder, index);
    begin("python-samples", QT_TR_NOOP("Host: Python samples"), QT_TR_NOOP("Python samples: %1")).foldedLevels = 1;
    addSamples(builder, index, CodeLanguage::Python);
    begin("cpu-samples", QT_TR_NOOP("Host: CPU samples"), QT_TR_NOOP("CPU samples: %1")).foldedLevels = 1;
    addSamples(builder, index, CodeLanguage::Native);
    add("gil", QT_TR_NOOP("Host: GIL"), QT_TR_NOOP("GIL: %1"), builder.make<HostModel>(index, thread.gilHolds));
    builder.addAll(builder.make<GilWaitModel>(index, thread.gilWaits, TrackStyle{.exportSuffix = " (waits)"}));
    add("modules", QT_TR_NOOP("Host: modules"), QT_TR_NOOP("Modules: %1"),
        builder.make<StackModel>(index, thread.modules))
        .foldedLevels = 1;
    add("operators", QT_TR_NOOP("Host: operators"), QT_TR_NOOP("Operators: %1"),
        builder.make<OperatorModel>(index, thread.operators))
        .foldedLevels = 1;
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
        builder.make<OsCallModel>(index, thread.osCalls))
        .foldedLevels = 1;
}

} // namespace

void addHostLanes(LaneBuilder& builder) {
    const auto activity = [&](ThreadId i) {
        const Thread& thread = builder.trace.threads[i];
        // The thread of the backward pass has more operators than the one that runs the program.
        return std::pair(!thread.operators.empty() && thread.tid == builder.trace.processes[thread.process].pid,
                         size_t(thread.calls.size()) + thread.ranges.size() + thread.operators.size());
    };
    std::vector<ThreadId> threads = builder.threads;
    std::stable_sort(threads.begin(), threads.end(), [&](ThreadId a, ThreadId b) { return activity(a) > activity(b); });
    const std::vector<bool> isAwaited = awaitedThreads(builder);
    for (const ThreadId thread : threads) {
        const bool isMain = thread == threads.front();
        addThread(builder, thread, isMain, !isMain && isQuiet(builder.run, thread, isAwaited));
    }
}

} // namespace nsx
