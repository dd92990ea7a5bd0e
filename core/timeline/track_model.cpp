#include "core/timeline/track_model.h"

#include "core/timeline/timeline.h"

namespace nsx {

TrackModel::TrackModel(const Timeline& timeline, Owner whose, TrackStyle look)
    : owner(whose), style(look), m_timeline(timeline), m_run(*timeline.run), m_trace(m_run.trace) {}

std::string_view TrackModel::nameOf(EventId event) const {
    constexpr size_t kLongest = 200;
    return m_trace.names[events().name[event]].substr(0, kLongest);
}

QString TrackModel::label(EventId event) const {
    return printable(toQString(nameOf(event)));
}

} // namespace nsx
