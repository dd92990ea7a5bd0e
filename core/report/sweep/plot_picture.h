#pragma once

#include "core/report/document.h"
#include "core/tables/sweep/plot.h"

namespace nsx {

/// Empty for a plot without dots.
Document::Picture plotPicture(const Plot& plot, const QString& caption);

} // namespace nsx
