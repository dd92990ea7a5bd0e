#pragma once

#include "core/import/nsys/export_file.h"
#include "core/trace/trace_builder.h"

namespace nsx {

/// The export's events that touch `wanted`. `zero` is the time in the export that is 0 in the trace. Names and warnings
/// go to `builder`.
FileDraft readExport(const ExportFile& file, Nanos zero, Span wanted, TraceBuilder& builder);

} // namespace nsx
