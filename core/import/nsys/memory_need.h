#pragma once

#include "core/import/nsys/export_file.h"
#include "core/trace/span.h"

namespace nsx {

/// About how many bytes it takes to load and analyse the export. For all of it the row counts answer at once; for a
/// `span` of its own clock, the rows' times have to be read.
int64_t memoryNeed(const ExportFile& file, bool withTimeline, std::optional<Span> span = {});

} // namespace nsx
