#pragma once

#include "core/import/nsys/export_file.h"
#include "core/trace/trace.h"

namespace nsx {

/// Adds one export's processes, threads and devices to `trace`, sorted and linked. `zero` is the time in the export
/// that is 0 in the trace.
/// Only the events that touch `wanted` are kept.
void readExport(const ExportFile& file, Nanos zero, Span wanted, Trace& trace);

} // namespace nsx
