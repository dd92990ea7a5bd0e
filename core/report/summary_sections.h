#pragma once

#include "core/findings/explanation.h"
#include "core/report/document.h"

namespace nsx {

void addVerdict(Document& document, const Verdict& verdict);

/// From "Warnings" to "Run": the sections before the reference tables.
void addSummarySections(Document& document, const Explanation& explanation);

} // namespace nsx
