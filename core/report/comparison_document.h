#pragma once

#include "core/compare/comparison.h"
#include "core/report/document.h"

namespace nsx {

/// A page has pictures, and is for a reader who has never seen a trace: it explains its words, and folds more away.
Document comparisonDocument(const Comparison& comparison, bool isPage = false);

} // namespace nsx
