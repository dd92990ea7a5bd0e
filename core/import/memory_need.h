#pragma once

#include "core/import/export_file.h"

namespace nsx {

/// About how many bytes it takes to load and analyse the whole export, from its row counts.
int64_t memoryNeed(const ExportFile& file, bool withTimeline);

} // namespace nsx
