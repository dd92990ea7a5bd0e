#pragma once

#include "core/import/read_context.h"

namespace nsx {

/// The GPU metrics, sorted by time. NVLink's up to eight series become one for each direction.
std::vector<Counter> readGpuMetrics(ReadContext& context);

} // namespace nsx
