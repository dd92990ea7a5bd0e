#include "widgets/timeline/lane_layout.h"

namespace nsx {
namespace {

constexpr int kHeaderPadding = 2;
constexpr Index kMostOpenRanks = 4;
constexpr int kHighestRow = 600;

} // namespace

LaneState LaneState::initial(const Timeline& timeline, std::optional<RankId> focus) {
    const Run& run = *timeline.run;
    const Index ranks = run.trace.rankCount;
    LaneState state;
    for (const LaneGroup& group : timeline.groups) {
        const bool isWorker = group.rank && run.isWorker(*group.rank);
        const bool isFocus =
            group.rank && (focus ? group.rank == focus : isWorker && group.rank == run.workers.front());
        if (ranks > 0 && !isFocus && (!isWorker || run.workers.size() > kMostOpenRanks))
            state.foldedGroups << group.key;
        if (isFocus || !group.rank || run.workers.size() <= 1)
            state.groupsWithHost << group.key;
    }
    return state;
}

void LaneState::makeRoom(const Timeline& timeline) {
    const size_t open = timeline.run->workers.size() > 2 ? 1 : 2;
    if (timeline.run->workers.size() > 1)
        groupsWithHost.clear();
    for (size_t group = open; group < timeline.groups.size(); ++group)
        foldedGroups << timeline.groups[group].key;
}

void LaneState::expose(const Timeline& timeline, Index track) {
    const Lane& lane = timeline.lanes[timeline.tracks[track].lane];
    if (timeline.tracks[track].level >= lane.foldedLevels)
        unfoldedLanes << lane.key;
    if (pinnedLanes.contains(lane.key))
        return;
    const QString& group = timeline.groups[lane.group].key;
    foldedGroups.remove(group);
    hiddenLanes.remove(lane.key);
    if (lane.isHost)
        groupsWithHost << group;
    if (lane.isQuiet)
        groupsWithQuietLanes << group;
}

LaneLayout::LaneLayout(const Timeline& timeline, const LaneState& state, int rowHeight, int room)
    : m_rowHeight(rowHeight) {
    for (const QString& key : state.pinnedLanes) {
        const auto lane = std::find_if(timeline.lanes.begin(), timeline.lanes.end(),
                                       [&](const Lane& candidate) { return candidate.key == key; });
        if (lane != timeline.lanes.end())
            addLane(timeline, state, Index(lane - timeline.lanes.begin()), true);
    }
    for (Index group = 0; group < timeline.groups.size(); ++group) {
        const QString& key = timeline.groups[group].key;
        const bool isFolded = state.foldedGroups.contains(key);
        addHeader(timeline, group, isFolded);
        for (const Index index : timeline.groups[group].lanes) {
            const Lane& lane = timeline.lanes[index];
            if (!isFolded && (!lane.isHost || state.groupsWithHost.contains(key)) &&
                (!lane.isQuiet || state.groupsWithQuietLanes.contains(key)) && !state.hiddenLanes.contains(lane.key) &&
                !state.pinnedLanes.contains(lane.key))
                addLane(timeline, state, index, false);
        }
    }
    stack();
    m_leastHeight = m_height;
    grow(timeline, room - m_height);
    for (Item& item : m_items) {
        if (!item.lane || !state.heights.contains(timeline.lanes[*item.lane].key))
            continue;
        const Lane& lane = timeline.lanes[*item.lane];
        item.firstRow = std::clamp(state.heights[lane.key], m_rowHeight, kHighestRow);
        item.otherRows = lane.showsLoad ? item.otherRows : item.firstRow;
    }
    stack();
}

/// A row of names gains nothing beyond thrice its height. The rest goes to the lanes that show load, kernels above all.
void LaneLayout::grow(const Timeline& timeline, int spare) {
    constexpr int kMostRowsAShare = 6;
    const auto sharesOf = [&](const Item& item) {
        const Lane& lane = timeline.lanes[*item.lane];
        return !lane.showsLoad ? 0 : lane.counter ? 1 : 2;
    };
    int rows = 0;
    int shares = 0;
    for (const Item& item : m_items) {
        rows += item.lane && sharesOf(item) == 0 ? item.levels : 0;
        shares += item.lane ? sharesOf(item) : 0;
    }
    if (spare <= 0 || rows + shares == 0)
        return;
    const int aRow = std::min(2 * m_rowHeight, spare / (rows + 2 * shares));
    const int aShare = shares == 0 ? 0 : std::min(kMostRowsAShare * m_rowHeight, (spare - rows * aRow) / shares);
    for (Item& item : m_items) {
        if (item.lane && sharesOf(item) > 0)
            item.firstRow += sharesOf(item) * aShare;
        else if (item.lane)
            item.otherRows = item.firstRow += aRow;
    }
}

void LaneLayout::stack() {
    m_height = 0;
    for (Item& item : m_items) {
        item.top = m_height;
        item.height = item.lane ? item.rowTop(item.levels) : item.firstRow + kHeaderPadding;
        m_height += item.height;
        m_pinnedHeight = item.isPinned ? m_height : m_pinnedHeight;
    }
}

int LaneLayout::heightFor(const Timeline& timeline, const Item& item, int by) const {
    const int rows = item.lane && !timeline.lanes[*item.lane].showsLoad ? item.levels : 1;
    return std::clamp(item.firstRow + by / rows, m_rowHeight, kHighestRow);
}

void LaneLayout::addHeader(const Timeline& timeline, Index group, bool isFolded) {
    Item header = {.group = group, .firstRow = m_rowHeight};
    for (const Index lane : timeline.groups[group].lanes) {
        for (const Index track : timeline.lanes[lane].tracks) {
            if (isFolded && timeline.lanes[lane].isSummary && timeline.tracks[track].level == 0)
                header.tracks.push_back(track);
        }
    }
    m_items.push_back(std::move(header));
}

void LaneLayout::addLane(const Timeline& timeline, const LaneState& state, Index index, bool isPinned) {
    const Lane& lane = timeline.lanes[index];
    const int levels = state.unfoldedLanes.contains(lane.key) ? lane.levels : std::min(lane.levels, lane.foldedLevels);
    // A counter needs room for the two ends of its scale.
    Item item = {.group = lane.group,
                 .lane = index,
                 .levels = levels,
                 .isPinned = isPinned,
                 .firstRow = lane.counter ? m_rowHeight * 3 / 2 : m_rowHeight,
                 .otherRows = m_rowHeight};
    std::copy_if(lane.tracks.begin(), lane.tracks.end(), std::back_inserter(item.tracks),
                 [&](Index track) { return timeline.tracks[track].level < levels; });
    m_items.push_back(std::move(item));
}

int LaneLayout::Item::rowTop(int level) const {
    return !lane ? kHeaderPadding / 2 : level == 0 ? 0 : firstRow + (level - 1) * otherRows;
}

const LaneLayout::Item* LaneLayout::itemAt(int y) const {
    const auto found = std::partition_point(m_items.begin(), m_items.end(),
                                            [y](const Item& item) { return item.top + item.height <= y; });
    return y < 0 || found == m_items.end() ? nullptr : &*found;
}

const LaneLayout::Item* LaneLayout::itemWith(Index track) const {
    const auto found = std::find_if(m_items.begin(), m_items.end(), [track](const Item& item) {
        return std::find(item.tracks.begin(), item.tracks.end(), track) != item.tracks.end();
    });
    return found == m_items.end() ? nullptr : &*found;
}

} // namespace nsx
