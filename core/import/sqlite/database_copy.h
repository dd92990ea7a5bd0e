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

/// Throws an Error, in the words of the database's format, unless the file at `path` is complete.
using DatabaseCheck = void (*)(const QString& path, const QString& shownPath);

/// The file itself where possible. A gzip file is unpacked, and a database with a pending log copied, since even
/// reading a log writes an index beside it. Errors name `path`, which is what the user gave.
ReadableDatabase makeReadable(const QString& database, const QString& path, DatabaseCheck requireDatabase,
                              Progress& progress);

} // namespace nsx
