#pragma once

#include "core/import/importer.h"
#include "core/import/run_files.h"

namespace nsx {

/// Reads the files of one run, and places them on the first one's clock by their start times.
/// Throws an Error that names the file at fault, or Cancelled.
Trace importTrace(const RunFiles& run, const ImportOptions& options, Progress& progress);

/// What the file holds, one line a part.
QStringList describeSchema(const QString& path);

} // namespace nsx
