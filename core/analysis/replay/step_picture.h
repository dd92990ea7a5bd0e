#pragma once

#include "core/analysis/replay/timing.h"

namespace nsx {

/// One replayed step on one rank: what its GPU ran, and what its process did meanwhile. Times count from its start.
struct StepPicture {
    struct Bar {
        double start = 0;
        double end = 0;
        Part part = Part::Unknown;
        QString range; ///< For the host's own work, fit to show.
    };
    using Row = std::vector<Bar>;

    double length = 0;
    Row host;
    Row compute;
    Row transfers; ///< Copies and collectives.

    /// With their titles, which the window translates.
    std::array<std::pair<const char*, const Row*>, 3> rows() const {
        return {{{QT_TRANSLATE_NOOP("nsx", "Host"), &host},
                 {QT_TRANSLATE_NOOP("nsx", "Compute"), &compute},
                 {QT_TRANSLATE_NOOP("nsx", "Transfer"), &transfers}}};
    }
};

/// Neighbours that are alike become one bar.
StepPicture pictureOf(const Run& run, const Schedule& schedule, const Graph::Share& share);

} // namespace nsx
