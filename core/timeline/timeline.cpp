#include "core/timeline/timeline.h"

#include "core/analysis/short_names.h"

namespace nsx {

std::optional<EventRef> Timeline::find(const Events& events, Index event) const {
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

std::optional<Part> Timeline::partOf(const Track& track, Index event) const {
    switch (track.kind) {
    case TrackKind::Operation: return run->traits.category(track.events->name[event]);
    default: return std::nullopt;
    }
}

QString Timeline::label(const Track& track, Index event) const {
    constexpr size_t kLongest = 200;
    const NameId name = track.events->name[event];
    const std::string_view text = run->trace.names[name].substr(0, kLongest);
    switch (track.kind) {
    case TrackKind::Operation: return shortNames.value(name);
    case TrackKind::Call: return printable(toQString(plainCallName(text)));
    default: return printable(toQString(text));
    }
}

} // namespace nsx
