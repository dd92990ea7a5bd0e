#pragma once

#include "core/timeline/timeline.h"

namespace nsx {

/// Collects the lanes of one group. Groups are built side by side, each into a Timeline of its own, and then joined.
class LaneBuilder {
public:
    /// `whole` is what the parts will be joined into. It has its run and its short names already.
    LaneBuilder(const Timeline& whole, LaneGroup of, std::vector<ThreadId> itsThreads)
        : timeline(whole), run(*whole.run), trace(run.trace), group(std::move(of)), threads(std::move(itsThreads)) {}

    const Timeline& timeline;
    const Run& run;
    const Trace& trace;
    const LaneGroup group;
    const std::vector<ThreadId> threads; ///< Those that stand under this group.

    /// Starts a lane, which is dropped if it stays empty. Saved views store `key`, so it must not change. The reference
    /// holds until the next lane.
    Lane& beginLane(const QString& key, const char* title, const QString& argument = {});

    /// Makes a model that lives as long as the timeline.
    template <typename Model, typename... Arguments>
    const Model& make(Arguments&&... arguments) {
        auto model = std::make_unique<const Model>(timeline, std::forward<Arguments>(arguments)...);
        return static_cast<const Model&>(*m_built.models.emplace_back(std::move(model)));
    }

    /// Adds `rows` of the model's events to the lane, from `firstLevel` down.
    void addRows(const TrackModel& model, std::vector<Row> rows, int firstLevel = 0);
    void addAll(const TrackModel& model, int firstLevel = 0) { addRows(model, packRows(model.events()), firstLevel); }

    /// How many levels of ranges show at first: with many ranks there is room for few.
    int foldedRangeLevels() const { return trace.rankCount > 2 ? 1 : 3; }
    Timeline take();

private:
    Timeline m_built;
};

/// What each `NAME_lanes.cpp` defines, as `addNAMELanes`. It is called once for every group.
using LaneFamily = void(LaneBuilder& builder);
/// Made from the list in `core/timeline/CMakeLists.txt`.
std::span<LaneFamily* const> laneFamilies();

} // namespace nsx
