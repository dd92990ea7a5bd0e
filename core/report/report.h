#pragma once

#include "core/findings/explanation.h"
#include "core/report/output.h"
#include "core/report/report_options.h"

namespace nsx {

/// Every file of a report. The command and the window's export both write exactly this.
OutputFiles renderReport(const Explanation& explanation, const ReportOptions& options);

} // namespace nsx
