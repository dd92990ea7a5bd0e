#pragma once

#include "core/import/importer.h"

namespace nsx {

/// Looks at the file's first events, and throws an Error unless they are from PyTorch's profiler.
std::unique_ptr<TraceFile> openPytorchFile(const QString& path, Progress& progress);

} // namespace nsx
