#pragma once

#include <QFile>

#include <memory>

namespace nsx {

// These judge a file by its first bytes, never by its name. Their Errors name `shownPath`.

void requireOrdinaryFile(const QString& path, const QString& shownPath);
std::unique_ptr<QFile> openForReading(const QString& path, const QString& shownPath);

/// Throws an Error where it cannot be read at all.
bool isGzip(const QString& path, const QString& shownPath);

/// Throws an Error unless it is a complete SQLite database.
void requireDatabase(const QString& path, const QString& shownPath);

/// Whether SQLite was still writing the database when its program ended. Such a file may open, with few of its rows.
bool wasLeftMidWrite(const QString& path);

/// Whether an ordinary file is, or may be, a profiler's trace. Here the name counts too, as a damaged one has no other
/// sign.
bool looksLikeATrace(const QString& path);

/// The command that turns `report` into an export that we read.
QString exportCommand(const QString& report);

} // namespace nsx
