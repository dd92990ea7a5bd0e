#include "core/timeline/timeline.h"

namespace nsx {

std::optional<EventRef> Timeline::find(const Events& events, EventId event) const {
    for (Index track = 0; track < tracks.size(); ++track) {
        if (tracks[track].events == &events && tracks[track].row.positionOf(event))
            return EventRef{track, event};
    }
    return std::nullopt;
}

std::optional<EventRef> Timeline::neighbour(EventRef ref, int offset) const {
    const Row& row = tracks[ref.track].row;
    const size_t position = row.positionOf(ref.event).value_or(0) + size_t(offset);
    return position < row.size() ? std::optional(EventRef{ref.track, row.event(position)}) : std::nullopt;
}

} // namespace nsx
