#pragma once

#include "core/compare/sweep/sweep.h"
#include "core/output/output.h"

namespace nsx {

/// sweep.md, .json and .html, and tables/sweep.csv. The command and the window's export both write exactly this.
OutputFiles renderSweep(const Sweep& sweep, bool hasHtml);

} // namespace nsx
