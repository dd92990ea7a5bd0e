#pragma once

#include "core/trace/side_files.h"

namespace nsx {

bool hasSideFilesIn(const QString& folder);

/// Any file may be missing, and a broken one is a warning.
SideFiles readSideFiles(const QString& folder, const std::vector<SourceFile>& traces);

/// What metadata.txt says, in its order.
NodeFiles::Entries parseMetadata(const QString& text, const QString& path, QStringList& warnings);

/// Fills in the node's `capture` and `captureJson`. Throws an Error, which names `path`, unless `text` is a JSON
/// object.
void parseCapture(const QString& text, const QString& path, NodeFiles& node, QStringList& warnings);

} // namespace nsx
