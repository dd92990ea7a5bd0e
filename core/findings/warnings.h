#pragma once

#include "core/analysis/analysis.h"

namespace nsx {

/// The limits of a capture, as prose. Each says how to lift it where a flag can.
QStringList captureWarnings(const Analysis& analysis);

/// Empty unless the run's files were captured at different times, or are named as different runs.
QString doubtThatOneRun(const Trace& trace);

} // namespace nsx
