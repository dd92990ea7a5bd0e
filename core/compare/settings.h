#pragma once

#include "core/compare/comparison.h"

namespace nsx {

/// How each run was set up, as far as its trace and side files show. Those that differ come first.
std::vector<Comparison::Setting> compareSettings(const Comparison& comparison);

/// Where the differences make the comparison unfair, as prose.
QStringList fairnessWarnings(const Comparison& comparison);

} // namespace nsx
