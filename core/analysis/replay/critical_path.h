#pragma once

#include "core/analysis/replay/path_walk.h"
#include "core/analysis/replay/sample.h"

#include <map>

namespace nsx {

/// What the mean step of one class waits for, from its start to its end.
struct CriticalPath {
    struct Entry {
        Part part = Part::Unknown;
        FamilyId family = kNoFamily; ///< For the host's own work and for blocking calls, the range around them.
        std::optional<RankId> rank;  ///< Nothing where no one rank has most of it.
        double time = 0;
        /// For another thread's work, the range in which a launching thread waits for it.
        std::optional<FamilyId> awaitedIn;
    };
    /// One rank's kernels that are alike in all that hotspots are grouped by.
    struct Kernels {
        RankId rank;
        EventId example;
        double time = 0;
    };

    std::vector<Entry> entries; ///< Longest first. They sum to the step.
    std::vector<Kernels> kernels;
    double unexplained = 0;
};

/// `times` is what each of the sample's strata adds to its class's mean step, and `schedules` has one for each stretch.
CriticalPath criticalPathOf(const Run& run, const Sample& sample, const std::vector<Schedule>& schedules,
                            const std::vector<double>& times, StepClass kind, bool listsKernels = false);

/// The events on the critical path of some steps in a row, for the timeline. A range or a call counts where most of
/// it is on the path.
struct PathEvents {
    Span span;                                            ///< Those steps'.
    std::map<const Events*, std::vector<EventId>> byList; ///< Each is sorted.
};
/// Of as many steps around `step` as can be walked at once.
PathEvents pathEventsAround(const Run& run, size_t step);

} // namespace nsx
