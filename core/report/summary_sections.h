#pragma once

#include "core/findings/explanation.h"
#include "core/report/document.h"

namespace nsx {

/// The warnings, the findings and the opportunities.
void addSummarySections(Document& document, const Explanation& explanation);

} // namespace nsx
