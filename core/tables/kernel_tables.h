#pragma once

#include "core/analysis/stats/kernel_activity.h"
#include "core/analysis/stats/kernel_gaps.h"
#include "core/analysis/stats/kernel_stats.h"
#include "core/analysis/stats/operation_stats.h"
#include "core/tables/report_options.h"
#include "core/tables/table.h"

namespace nsx {

/// By demangled name and device id, across processes.
Table kernelTable(const Run& run, const KernelStats& stats, const ReportOptions& options);
Table kernelsByPidTable(const Run& run, const KernelStats& stats, const ReportOptions& options);

/// One row: how many kernels there are, and how short.
Table launchStormTable(const KernelStats& stats, const std::vector<KernelGaps>& devices);
/// The names with the most calls of 5 µs or less.
Table tinyKernelTable(const Run& run, const KernelStats& stats);

Table idleDeviceTable(const std::vector<KernelGaps>& devices);
constexpr size_t kIdleGapRows = 50;
Table idleGapTable(const Trace& trace, const std::vector<KernelGaps>& devices);

/// Tensor against DRAM activity, from GPU metrics only.
Table rooflineTable(const Run& run, const std::vector<KernelActivity>& kernels);

} // namespace nsx
