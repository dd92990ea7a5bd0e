#pragma once

#include "core/findings/explanation.h"

#include <nlohmann/json_fwd.hpp>

namespace nsx {

/// report.json, but for `metrics`.
nlohmann::ordered_json explanationJson(const Explanation& explanation);

/// Now in UTC, or SOURCE_DATE_EPOCH where that is set.
QString reportTimestamp();

} // namespace nsx
