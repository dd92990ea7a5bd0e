#pragma once

#include "core/trace/side_files.h"

namespace nsx {

/// Puts nvidia-smi's samples on the clock of the export from the same machine, as counters.
void addSmiCounters(const SideFiles& files, Trace& trace);

} // namespace nsx
