#pragma once

#include "core/import/nsys/read_context.h"

namespace nsx {

/// The GPU metrics, sorted by time. NVLink's up to eight series become one for each direction.
std::vector<Counter> readGpuMetrics(ReadContext& context);

/// The device memory that each (process key, device id) has allocated over time.
std::map<std::pair<uint64_t, int>, Counter> readMemoryUse(ReadContext& context);

} // namespace nsx
