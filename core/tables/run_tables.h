#pragma once

#include "core/tables/table.h"

namespace nsx {

/// The hardware, the versions, and what the side files say.
Table runTable(const Run& run);
/// One row a GPU that nvidia-smi sampled.
Table smiTable(const Run& run);

} // namespace nsx
