#pragma once

#include "core/analysis/replay/scaling.h"
#include "core/findings/explanation.h"
#include "core/tables/table.h"

namespace nsx {

// A row of the first two lights no events. The text of its filter is its whole scenario.

/// The fixes in their best order, with the step after each.
Table planTable(const Explanation& explanation);
Table scenarioTable(const std::vector<Prediction>& predictions);
/// The latest scenario's first.
Table assumptionTable(const std::vector<Prediction>& predictions);
Table scalingTable(const Scaling& scaling);

} // namespace nsx
