#pragma once

#include "core/findings/explanation.h"
#include "core/report/document.h"

namespace nsx {

void addVerdict(Document& document, const Verdict& verdict);

/// From "Warnings" to "Communication": the sections over the analysis window.
void addSummarySections(Document& document, const Explanation& explanation);

} // namespace nsx
