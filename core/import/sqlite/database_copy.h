#pragma once

#include "core/base/progress.h"

#include <memory>

namespace nsx {

/// A file that SQLite can open without writing beside the user's.
struct ReadableDatabase {
    QString path;
    /// Where `path` is a temporary copy, it lasts as long as this does.
    std::shared_ptr<void> keepAlive;
};

/// The file itself where possible. A report is exported, a gzip file unpacked, and a database with a pending log
/// copied, since even reading a log writes an index beside it. Throws an Error unless the result is a complete
/// database.
ReadableDatabase makeReadable(const QString& path, Progress& progress);

} // namespace nsx
