#pragma once

#include "core/import/run_files.h"
#include "core/trace/trace.h"

namespace nsx {

struct ImportOptions {
    /// On the export's clock: what to read of a run that does not fit into memory. Without it such a run is refused.
    std::optional<Span> spanIfTooLarge;
    bool needsTimeline = false;
    std::optional<int64_t> memoryBytes; ///< In place of what the machine has free.
    /// Whether reading all of it was tried and failed, whatever the estimate says.
    bool hasRunOutOfMemory = false;
    bool usesPageScanner = true;

    bool operator==(const ImportOptions&) const = default;
};

/// Reads the exports of one run, and places them on the first one's clock by their start times.
/// Throws an Error that names the file at fault, or Cancelled.
Trace importTrace(const RunFiles& run, const ImportOptions& options, Progress& progress);

/// Each table of an export with its row count and columns, one a line.
QStringList describeSchema(const QString& path);

} // namespace nsx
