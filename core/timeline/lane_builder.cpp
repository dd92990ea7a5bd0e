#include "core/analysis/names/short_names.h"
#include "core/base/parallel.h"
#include "core/timeline/lanes/idle_gaps.h"
#include "core/timeline/lanes/projection.h"

#include <numeric>

namespace nsx {
namespace {

constexpr size_t kMostStreamLanes = 3;
constexpr int kFoldedLevels = 4;

/// The lanes of one group. Groups are built side by side, each into a Timeline of its own, and then joined.
class GroupBuilder {
public:
    GroupBuilder(const Run& run, LaneGroup group) : m_run(run), m_trace(run.trace), m_group(std::move(group)) {}

    Timeline build(const std::vector<Index>& threads) {
        if (m_group.rank)
            addGpuLanes(*m_group.rank);
        addHostLanes(threads);
        if (m_group.rank)
            addCounterLanes(m_trace.devices[*m_group.rank]);
        m_built.groups.push_back(m_group);
        return std::move(m_built);
    }

private:
    /// Starts a lane. It is dropped later if no track was added to it.
    Lane& beginLane(const QString& key, const char* title, const QString& argument = {}) {
        return m_built.lanes.emplace_back(
            Lane{.key = m_group.key + '/' + key, .title = title, .argument = argument, .foldedLevels = kFoldedLevels});
    }

    void addTracks(TrackKind kind, Index owner, const Events& events, std::vector<Row> rows, int firstLevel = 0) {
        Lane& lane = m_built.lanes.back();
        for (Row& row : rows) {
            lane.tracks.push_back(Index(m_built.tracks.size()));
            m_built.tracks.push_back({kind, owner, firstLevel++, &events, std::move(row)});
            lane.levels = std::max(lane.levels, firstLevel);
        }
    }

    void addAll(TrackKind kind, Index owner, const Events& events, int firstLevel = 0) {
        addTracks(kind, owner, events, packRows(events), firstLevel);
    }

    void addDerived(TrackKind kind, Index rank, std::unique_ptr<DerivedEvents> events) {
        addAll(kind, rank, *m_built.derived.emplace_back(std::move(events)));
    }

    /// The busiest streams get a lane each; the quiet ones share one.
    std::vector<size_t> busyStreams(const Rank& rank) const {
        std::vector<Nanos> time(rank.streams.size());
        for (Index op = 0; op < rank.ops.size(); ++op) {
            if (isCompute(m_run.traits.category(rank.ops.name[op])))
                time[rank.ops.stream[op]] += rank.ops.duration(op) + 1;
        }
        std::vector<size_t> streams(time.size());
        std::iota(streams.begin(), streams.end(), 0);
        std::erase_if(streams, [&](size_t stream) { return time[stream] == 0; });
        std::stable_sort(streams.begin(), streams.end(), [&](size_t a, size_t b) { return time[a] > time[b]; });
        size_t kept = 0;
        while (kept < std::min(streams.size(), kMostStreamLanes) && time[streams[kept]] >= time[streams[0]] / 50)
            ++kept;
        streams.resize(kept + 1 == streams.size() ? kept + 1 : kept);
        return streams;
    }

    void addGpuLanes(Index index) {
        const Rank& rank = m_trace.devices[index];
        beginLane("nvtx", QT_TRANSLATE_NOOP("nsx", "NVTX on the GPU")).foldedLevels = m_trace.rankCount > 2 ? 1 : 3;
        addDerived(TrackKind::Projected, index, projectRanges(m_trace, rank));

        const std::vector<size_t> streams = busyStreams(rank);
        std::vector<Column<Index>> kernels(streams.size() + 1);
        Column<Index> communication;
        Column<Index> copies;
        for (Index op = 0; op < rank.ops.size(); ++op) {
            const Part category = m_run.traits.category(rank.ops.name[op]);
            if (isCompute(category))
                kernels[size_t(std::find(streams.begin(), streams.end(), rank.ops.stream[op]) - streams.begin())]
                    .append(op);
            else
                (category == Part::Copy ? copies : communication).append(op);
        }
        const auto addOperations = [&](const Column<Index>& ops) {
            addTracks(TrackKind::Operation, index, rank.ops, packRows(rank.ops, ops));
        };
        for (size_t i = 0; i < streams.size(); ++i) {
            const QString id = QString::number(rank.streams[streams[i]]);
            beginLane("stream " + id, QT_TRANSLATE_NOOP("nsx", "Kernels, stream %1"), id).isSummary = i == 0;
            if (i == 0 && index < m_trace.rankCount)
                addDerived(TrackKind::Idle, index, longIdleGaps(m_run, index));
            addOperations(kernels[i]);
        }
        beginLane("other streams", QT_TRANSLATE_NOOP("nsx", "Kernels, other streams"));
        addOperations(kernels.back());
        beginLane("communication", QT_TRANSLATE_NOOP("nsx", "Communication")).isSummary = true;
        addOperations(communication);
        addWaits(index);
        beginLane("copies", QT_TRANSLATE_NOOP("nsx", "Copies"));
        addOperations(copies);
    }

    /// Over each row of the lane that was just filled.
    void addWaits(Index rank) {
        const Collectives& collectives = m_run.collectives;
        for (const Index track : std::vector(m_built.lanes.back().tracks)) {
            auto waits = std::make_unique<DerivedEvents>();
            const Row& row = m_built.tracks[track].row;
            auto call = collectives.calls[rank].list.begin();
            for (size_t i = 0; i < row.size(); ++i) {
                while (call->op < row.event(i))
                    ++call;
                if (const Span wait = collectives.waitOf(*call, row.span(i)); wait.length() >= kMicrosecond) {
                    waits->append(wait, m_trace.devices[rank].ops.name[call->op]);
                    waits->origin.append({kNone, call->op});
                }
            }
            addAll(TrackKind::Wait, rank, *m_built.derived.emplace_back(std::move(waits)), m_built.tracks[track].level);
        }
    }

    void addCounterLanes(const Rank& rank) {
        for (const Counter& counter : m_trace.counters) {
            if (!m_trace.isCounterOf(counter, rank))
                continue;
            Lane& lane = beginLane("counter " + counter.name, "%1", counter.name);
            lane.counter = std::make_shared<const CounterRow>(counter);
            lane.levels = 1;
            const bool isSecondary = counter.role != Counter::SmActive && counter.role != Counter::NvlinkTx &&
                                     counter.role != Counter::Allocated;
            lane.isQuiet =
                counter.role == Counter::Other || counter.role == Counter::DramWrite ||
                (isSecondary && m_trace.rankCount > 1) ||
                std::all_of(counter.value.begin(), counter.value.end(), [](double value) { return value == 0; });
        }
    }

    /// Threads that launch, or that label their work, are shown with the host; the rest only on request.
    bool isQuiet(const Thread& thread) const {
        return thread.ranges.empty() && thread.openRanges.empty() &&
               std::none_of(thread.calls.name.begin(), thread.calls.name.end(), [&](NameId name) {
                   const CallKind kind = m_run.traits.callKind(name);
                   return kind == CallKind::Launch || kind == CallKind::Enqueue || kind == CallKind::Copy;
               });
    }

    void addHostLanes(std::vector<Index> threads) {
        const auto activity = [&](Index i) {
            return m_trace.threads[i].calls.size() + m_trace.threads[i].ranges.size();
        };
        std::stable_sort(threads.begin(), threads.end(), [&](Index a, Index b) { return activity(a) > activity(b); });
        for (const Index index : threads) {
            const Thread& thread = m_trace.threads[index];
            const bool isMain = index == threads.front();
            const bool quiet = !isMain && isQuiet(thread);
            const QString tid = QString::number(thread.tid);
            const auto begin = [&](const char* key, const char* mainTitle, const char* title) {
                Lane& lane =
                    beginLane(tid + '/' + key, isMain ? mainTitle : title, (tid + ' ' + thread.name).trimmed());
                lane.isHost = true;
                lane.isQuiet = quiet;
            };
            begin("nvtx", QT_TRANSLATE_NOOP("nsx", "Host: NVTX"), QT_TRANSLATE_NOOP("nsx", "NVTX: %1"));
            addAll(TrackKind::Range, index, thread.ranges);
            m_built.lanes.back().foldedLevels = m_trace.rankCount > 2 ? 1 : 3;
            begin("unclosed", QT_TRANSLATE_NOOP("nsx", "Host: unclosed NVTX"),
                  QT_TRANSLATE_NOOP("nsx", "Unclosed NVTX: %1"));
            addAll(TrackKind::OpenRange, index, thread.openRanges);
            m_built.lanes.back().foldedLevels = 1;
            begin("marks", QT_TRANSLATE_NOOP("nsx", "Host: NVTX marks"), QT_TRANSLATE_NOOP("nsx", "NVTX marks: %1"));
            addAll(TrackKind::Mark, index, thread.marks);
            begin("cuda", QT_TRANSLATE_NOOP("nsx", "Host: CUDA calls"), QT_TRANSLATE_NOOP("nsx", "CUDA calls: %1"));
            addAll(TrackKind::Call, index, thread.calls);
            m_built.lanes.back().foldedLevels = 1;
            begin("libraries", QT_TRANSLATE_NOOP("nsx", "Host: cuBLAS, cuDNN"),
                  QT_TRANSLATE_NOOP("nsx", "cuBLAS, cuDNN: %1"));
            addAll(TrackKind::LibraryCall, index, thread.libraryCalls);
            begin("os", QT_TRANSLATE_NOOP("nsx", "Host: OS runtime"), QT_TRANSLATE_NOOP("nsx", "OS runtime: %1"));
            addAll(TrackKind::LibraryCall, index, thread.osCalls);
            m_built.lanes.back().foldedLevels = 1;
        }
    }

    const Run& m_run;
    const Trace& m_trace;
    LaneGroup m_group;
    Timeline m_built;
};

std::vector<LaneGroup> listGroups(const Trace& trace) {
    std::vector<LaneGroup> groups;
    std::vector<bool> hasGroup(trace.processes.size());
    for (Index i = 0; i < trace.devices.size(); ++i) {
        groups.push_back({trace.rankName(i), i, trace.devices[i].process});
        hasGroup[trace.devices[i].process] = true;
    }
    for (Index i = 0; i < trace.processes.size(); ++i) {
        if (!hasGroup[i])
            groups.push_back(
                {QString("file %1 pid %2").arg(trace.processes[i].file).arg(trace.processes[i].pid), {}, i});
    }
    return groups;
}

/// A thread stands under the first rank that it launches for, else under its process's first group.
std::vector<std::vector<Index>> threadsByGroup(const Trace& trace, const std::vector<LaneGroup>& groups) {
    std::vector<Index> groupOf(trace.threads.size(), kNone);
    for (auto group = Index(groups.size()); group-- > 0;) {
        for (const Index thread : trace.processes[groups[group].process].threads)
            groupOf[thread] = group;
    }
    for (Index rank = trace.rankCount; rank-- > 0;) {
        const Operations& ops = trace.devices[rank].ops;
        for (Index op = 0; op < ops.size(); ++op) {
            if (ops.launch[op] != kNone)
                groupOf[ops.thread[op]] = rank;
        }
    }
    std::vector<std::vector<Index>> threads(groups.size());
    for (Index thread = 0; thread < groupOf.size(); ++thread)
        threads[groupOf[thread]].push_back(thread);
    return threads;
}

void join(Timeline& timeline, Timeline part) {
    LaneGroup& group = timeline.groups.emplace_back(part.groups.front());
    for (Lane& lane : part.lanes) {
        if (lane.levels == 0)
            continue;
        lane.group = Index(timeline.groups.size() - 1);
        for (Index& track : lane.tracks) {
            timeline.tracks.emplace_back(std::move(part.tracks[track])).lane = Index(timeline.lanes.size());
            track = Index(timeline.tracks.size() - 1);
        }
        group.lanes.push_back(Index(timeline.lanes.size()));
        timeline.lanes.push_back(std::move(lane));
    }
    std::move(part.derived.begin(), part.derived.end(), std::back_inserter(timeline.derived));
}

} // namespace

TimelinePtr buildTimeline(const RunPtr& run, Progress& progress) {
    const Trace& trace = run->trace;
    const std::vector<LaneGroup> groups = listGroups(trace);
    const auto threads = threadsByGroup(trace, groups);
    progress.begin(Progress::Stage::Indexing, int64_t(groups.size()));
    std::vector<Timeline> parts = parallelMap(groups.size(), [&](size_t i) {
        progress.advance(1);
        return GroupBuilder(*run, groups[i]).build(threads[i]);
    });

    auto timeline = std::make_shared<Timeline>();
    timeline->run = run;
    for (Timeline& part : parts)
        join(*timeline, std::move(part));
    for (NameId name = 0; name < trace.names.size(); ++name) {
        if (trace.nameUses[name] & UsedByOperation)
            timeline->shortNames[name] = shortKernelName(trace.names.text(name));
    }
    return timeline;
}

} // namespace nsx
