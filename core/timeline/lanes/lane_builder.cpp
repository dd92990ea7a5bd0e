#include "core/timeline/lanes/lane_builder.h"

namespace nsx {

Lane& LaneBuilder::beginLane(const QString& key, const char* title, const QString& argument) {
    constexpr int kFoldedLevels = 4;
    return m_built.lanes.emplace_back(
        Lane{.key = group.key + '/' + key, .title = title, .argument = argument, .foldedLevels = kFoldedLevels});
}

void LaneBuilder::addRows(const TrackModel& model, std::vector<Row> rows, int firstLevel) {
    Lane& lane = m_built.lanes.back();
    for (Row& row : rows) {
        lane.tracks.push_back(Index(m_built.tracks.size()));
        m_built.tracks.push_back({&model, &model.events(), firstLevel++, std::move(row)});
        lane.levels = std::max(lane.levels, firstLevel);
    }
}

Timeline LaneBuilder::take() {
    m_built.groups.push_back(group);
    return std::move(m_built);
}

} // namespace nsx
