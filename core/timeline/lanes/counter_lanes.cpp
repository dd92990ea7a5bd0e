#include "core/timeline/lanes/lane_builder.h"

namespace nsx {

void addCounterLanes(LaneBuilder& builder) {
    if (!builder.group.rank)
        return;
    const Trace& trace = builder.trace;
    const Rank& rank = trace.devices[*builder.group.rank];
    for (const Counter& counter : trace.counters) {
        if (!trace.isCounterOf(counter, rank))
            continue;
        Lane& lane = builder.beginLane("counter " + counter.name, "%1", counter.name);
        lane.counter = std::make_shared<const CounterRow>(counter);
        lane.levels = 1;
        lane.showsLoad = true;
        const bool isSecondary = counter.role != Counter::SmActive && counter.role != Counter::NvlinkTx &&
                                 counter.role != Counter::Allocated;
        lane.isQuiet = counter.role == Counter::Other || counter.role == Counter::Reserved ||
                       counter.role == Counter::DramWrite || (isSecondary && trace.rankCount > 1) ||
                       std::all_of(counter.value.begin(), counter.value.end(), [](double value) { return value == 0; });
    }
}

} // namespace nsx
