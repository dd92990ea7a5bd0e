#pragma once

#include "core/compare/sweep/sweep.h"

namespace nsx {

/// Why the best run may be no better at all; empty where nothing suggests that.
QString doubtAboutRanking(const Sweep& sweep);

/// What was left out or assumed, and where the runs are not on equal terms. `wanted` is the reference that was asked
/// for.
QStringList sweepWarnings(const Sweep& sweep, size_t wanted);

} // namespace nsx
