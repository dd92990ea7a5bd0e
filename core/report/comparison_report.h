#pragma once

#include "core/compare/comparison.h"
#include "core/output/output.h"
#include "core/report/document.h"

namespace nsx {

Document comparisonDocument(const Comparison& comparison);

/// comparison.md, comparison.json and tables/bridge.csv. Without a comparison they are listed as absent.
OutputFiles comparisonFiles(const Comparison* comparison);

} // namespace nsx
