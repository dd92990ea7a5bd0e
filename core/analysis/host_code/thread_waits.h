#pragma once

#include "core/analysis/host_code/host_code.h"

namespace nsx {

/// Fills each launching thread's `waits`. All else in `code` must be complete.
void findThreadWaits(const Run& run, HostCode& code);

} // namespace nsx
