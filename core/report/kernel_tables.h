#pragma once

#include "core/analysis/kernel_stats.h"
#include "core/report/report_options.h"
#include "core/report/table.h"

namespace nsx {

/// By demangled name and device id, across processes.
Table kernelTable(const Run& run, const KernelStats& stats, const ReportOptions& options);

} // namespace nsx
