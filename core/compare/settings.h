#pragma once

#include "core/compare/comparison.h"

namespace nsx {

/// How each run was set up, as far as its trace and side files show. Those that differ come first.
std::vector<Comparison::Setting> compareSettings(const Comparison& comparison);

/// The names of the workers' GPUs, as one text.
QString gpuModels(const Run& run);
/// What the profiler was asked to record besides.
QStringList profilerSettings(const Trace& trace);

} // namespace nsx
