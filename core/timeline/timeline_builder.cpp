#include "core/analysis/names/short_names.h"
#include "core/base/parallel.h"
#include "core/timeline/lanes/lane_builder.h"

namespace nsx {
namespace {

std::vector<LaneGroup> listGroups(const Trace& trace) {
    std::vector<LaneGroup> groups;
    std::vector<bool> hasGroup(trace.processes.size());
    for (RankId i; i < trace.devices.size(); ++i) {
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
std::vector<std::vector<ThreadId>> threadsByGroup(const Trace& trace, const std::vector<LaneGroup>& groups) {
    std::vector<Index> groupOf(trace.threads.size(), kNone);
    for (auto group = Index(groups.size()); group-- > 0;) {
        for (const ThreadId thread : trace.processes[groups[group].process].threads)
            groupOf[thread] = group;
    }
    for (Index rank = trace.rankCount; rank-- > 0;) {
        const Operations& ops = trace.devices[rank].ops;
        for (EventId op; op < ops.size(); ++op) {
            if (ops.launch[op] != kNone)
                groupOf[ops.thread[op]] = rank;
        }
    }
    std::vector<std::vector<ThreadId>> threads(groups.size());
    for (ThreadId thread; thread < groupOf.size(); ++thread)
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
    std::move(part.models.begin(), part.models.end(), std::back_inserter(timeline.models));
}

} // namespace

TimelinePtr buildTimeline(const RunPtr& run, Progress& progress) {
    const Trace& trace = run->trace;
    const std::vector<LaneGroup> groups = listGroups(trace);
    const auto threads = threadsByGroup(trace, groups);
    progress.begin(Progress::Stage::Indexing, int64_t(groups.size()));
    auto timeline = std::make_shared<Timeline>();
    timeline->run = run;
    for (NameId name; name < trace.names.size(); ++name) {
        if (trace.nameUses[name] & UsedByOperation)
            timeline->shortNames[name] = shortKernelName(trace.names.text(name));
    }
    std::vector<Timeline> parts = parallelMap(groups.size(), [&](size_t i) {
        progress.advance(1);
        LaneBuilder builder(*timeline, groups[i], threads[i]);
        for (LaneFamily* family : laneFamilies())
            family(builder);
        return builder.take();
    });
    for (Timeline& part : parts)
        join(*timeline, std::move(part));
    return timeline;
}

} // namespace nsx
