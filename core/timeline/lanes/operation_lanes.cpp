#include "core/timeline/lanes/idle_model.h"
#include "core/timeline/lanes/lane_builder.h"
#include "core/timeline/lanes/operation_model.h"

#include <numeric>

namespace nsx {
namespace {

constexpr size_t kMostStreamLanes = 3;

/// The busiest streams get a lane each; the quiet ones share one.
std::vector<size_t> busyStreams(const Run& run, const Rank& rank) {
    std::vector<Nanos> time(rank.streams.size());
    for (EventId op; op < rank.ops.size(); ++op) {
        if (isCompute(run.traits.category(rank.ops.name[op])))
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

void addCommunication(LaneBuilder& builder, const OperationModel& model, const Column<EventId>& ops) {
    Lane& lane = builder.beginLane("communication", QT_TR_NOOP("Communication"));
    lane.isSummary = lane.showsLoad = true;
    std::vector<Row> rows = packRows(model.events(), ops);
    std::vector<const WaitModel*> waits;
    waits.reserve(rows.size());
    for (const Row& row : rows)
        waits.push_back(&builder.make<WaitModel>(model, row));
    builder.addRows(model, std::move(rows));
    for (size_t level = 0; level < waits.size(); ++level)
        builder.addAll(*waits[level], int(level));
}

} // namespace

void addOperationLanes(LaneBuilder& builder) {
    if (!builder.group.rank)
        return;
    const RankId index = *builder.group.rank;
    const Rank& rank = builder.trace.devices[index];
    const std::vector<size_t> streams = busyStreams(builder.run, rank);
    std::vector<Column<EventId>> kernels(streams.size() + 1);
    Column<EventId> communication;
    Column<EventId> copies;
    for (EventId op; op < rank.ops.size(); ++op) {
        const Part category = builder.run.traits.category(rank.ops.name[op]);
        if (isCompute(category))
            kernels[size_t(std::find(streams.begin(), streams.end(), rank.ops.stream[op]) - streams.begin())].append(
                op);
        else
            (category == Part::Copy ? copies : communication).append(op);
    }

    const auto& model = builder.make<OperationModel>(index);
    for (size_t i = 0; i < streams.size(); ++i) {
        const QString id = QString::number(rank.streams[streams[i]]);
        Lane& lane = builder.beginLane("stream " + id, QT_TR_NOOP("Kernels, stream %1"), id);
        lane.isSummary = i == 0;
        lane.showsLoad = true;
        if (i == 0 && index < builder.trace.rankCount)
            builder.addAll(builder.make<IdleModel>(index));
        builder.addRows(model, packRows(rank.ops, kernels[i]));
    }
    builder.beginLane("other streams", QT_TR_NOOP("Kernels, other streams"));
    builder.addRows(model, packRows(rank.ops, kernels.back()));
    addCommunication(builder, model, communication);
    builder.beginLane("copies", QT_TR_NOOP("Copies"));
    builder.addRows(model, packRows(rank.ops, copies));
}

} // namespace nsx
