#pragma once

#include "app/command_line.h"

namespace nsx {

/// Reads the runs one after another, and writes each one's report as soon as it is made, and then the sweep's.
ExitCode explainSweep(const Request& request, const QString& folder);

} // namespace nsx
