#pragma once

#include "core/analysis/replay/timing.h"

namespace nsx {

/// One replayed step on one rank: what its GPU ran, and what its process did meanwhile. Times count from its start.
struct StepPicture {
    struct Bar {
        double start = 0;
        double end = 0;
        Part part = Part::Unknown;
        FamilyId family = kNoFamily;
    };

    double length = 0;
    std::vector<Bar> host;
    std::vector<Bar> compute;
    std::vector<Bar> transfers; ///< Copies and collectives.
};

/// Neighbours that are alike become one bar.
StepPicture pictureOf(const Run& run, const Schedule& schedule, const Graph::Share& share);

} // namespace nsx
