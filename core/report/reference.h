#pragma once

#include "core/analysis/analysis.h"
#include "core/output/output.h"
#include "core/report/document.h"
#include "core/tables/range_tables.h"

#include <nlohmann/json_fwd.hpp>

namespace nsx {

/// The tables that scripts read. They cover the whole capture, as `nsys stats` does, unless a span was asked for.
struct Reference {
    Table kernels, kernelsByPid, launchStorm, tinyKernels, idleDevices, idleGaps, roofline;
    Table cudaApi, libraryApi, osApi, sync, syncByPid, barriers;
    Table ranges, rangeKernels, rangesByPid;
    PhaseTables phases;
    Table ncclOps, ncclByPid, rankSkew, nvlink, nvlinkSeries;
    Table timelineEvents, copyEvents, launchLatency, launchLatencyHistogram, streamOverlap;
    Table memorySum, copies, memoryPeaks, memorySeries;
    Table suspects;

    Nanos kernelTime = 0;
    std::optional<double> coveragePercent; ///< Nothing where kernels were not mapped to ranges.
    Durations launchLatencies;
};

Reference buildReference(const Analysis& analysis, const ReportOptions& options);

/// tables/*.csv. All are always written, so that none can be left over from an earlier run.
OutputFiles referenceFiles(const Reference& reference);
/// What report.json has under `metrics`.
nlohmann::ordered_json referenceJson(const Reference& reference);
void addReferenceSections(Document& document, const Analysis& analysis, const Reference& reference);

} // namespace nsx
