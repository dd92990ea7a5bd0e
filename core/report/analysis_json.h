#pragma once

#include "core/findings/explanation.h"
#include "core/report/outlooks.h"
#include "core/tables/table_input.h"

#include <nlohmann/json_fwd.hpp>

namespace nsx {

nlohmann::ordered_json reportJson(const Explanation& explanation, const Tables& tables, const Outlooks& outlooks);

/// The first path that the user gave, as a report may show it.
QString reportedPath(const Run& run);

/// Now in UTC, or SOURCE_DATE_EPOCH where that is set.
QString reportTimestamp();

nlohmann::ordered_json verdictJson(const Verdict& verdict);

} // namespace nsx
