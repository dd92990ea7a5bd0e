#pragma once

#include "core/compare/comparison.h"

namespace nsx {

/// Whether much of one's compute lies in categories which the other lacks. Graphs without kernels could hold any.
bool isOtherWork(const Budget& a, const Budget& b);

/// Where the differences make the comparison unfair, as prose.
QStringList fairnessWarnings(const Comparison& comparison);

} // namespace nsx
