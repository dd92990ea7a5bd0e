#pragma once

#include "core/report/document.h"
#include "core/tables/table_input.h"

namespace nsx {

/// All of report.md that follows the findings: the catalog's tables under their headings, then the method.
void addTableSections(Document& document, const Analysis& analysis, const Tables& tables);

} // namespace nsx
