#pragma once

#include "core/compare/comparison.h"
#include "core/output/output.h"

namespace nsx {

/// comparison.md, .json and .html, and tables/bridge.csv. Those that are not written are listed as absent.
OutputFiles comparisonFiles(const Comparison* comparison, bool hasHtml);

QByteArray comparisonPage(const Comparison& comparison);

} // namespace nsx
