#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/stats/statistics.h"
#include "core/base/containers/groups.h"

namespace nsx {

enum class HotspotGrouping { Kernel, Category, Role, Range };

struct Hotspots {
    /// Keyed by NameId, by Part, by Role, or by the FamilyId of the innermost range around the launch.
    Groups<Durations> groups;
    Nanos total = 0;
};

/// The workers' kernels and whole graphs, or one rank's, as far as they lie in their `spans`.
Hotspots findHotspots(const Run& run, const std::vector<Spans>& spans, HotspotGrouping grouping,
                      std::optional<RankId> rank = {});

/// The same with totals alone, which spares the percentiles.
Groups<Totals> hotspotTotals(const Run& run, const std::vector<Spans>& spans, HotspotGrouping grouping,
                             std::optional<RankId> rank = {});

/// By the same keys, the time on the critical path of the main class's mean step.
Groups<double> timeOnPath(const Analysis& analysis, HotspotGrouping grouping, std::optional<RankId> rank = {});

/// By NameId, how often that kernel has each role, in those of the window's steps that have roles.
Groups<ByRole<int64_t>> rolesByKernel(const Analysis& analysis);

/// Kernels as the reference tables count them: those of all ranks, without whole graphs.
struct KernelStats {
    Groups<Durations> byDeviceAndName;
    std::vector<Groups<Totals>> byRankAndName;
    Totals all;
};
KernelStats kernelStats(const Trace& trace, const std::vector<Spans>& spans);

inline Nanos totalOf(const Durations& durations) {
    return durations.totals().total;
}
inline Nanos timeOf(const Totals& totals) {
    return totals.total;
}

} // namespace nsx
