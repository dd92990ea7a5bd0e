#pragma once

#include "core/timeline/timeline.h"

namespace nsx {

inline EventLinks linksOf(const Timeline& timeline, EventRef ref) {
    return timeline.tracks[ref.track].model->links(ref);
}

/// Name, duration and category, for a tooltip.
EventDetails briefDetails(const Timeline& timeline, EventRef ref);
/// Everything known. For a kernel this reads the export, so call it off the interface thread.
EventDetails fullDetails(const Timeline& timeline, EventRef ref);

} // namespace nsx
