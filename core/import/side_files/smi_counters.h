#pragma once

#include "core/import/side_files/side_files.h"
#include "core/trace/trace.h"

namespace nsx {

/// Puts nvidia-smi's samples on the clock of the export from the same machine, as counters.
void addSmiCounters(const SideFiles& files, Trace& trace);

} // namespace nsx
