#pragma once

#include "core/base/progress.h"
#include "core/trace/trace.h"

namespace nsx {

/// Reads the exports of one run, and places them on the first one's clock by their start times.
/// Throws an Error that names the file at fault, or Cancelled.
Trace importTrace(const QStringList& paths, Progress& progress);

/// Each table of an export with its row count and columns, one a line.
QStringList describeSchema(const QString& path);

} // namespace nsx
