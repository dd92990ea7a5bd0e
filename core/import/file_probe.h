#pragma once

#include <QString>

namespace nsx {

// These judge a file by its first bytes, never by its name. Their Errors name `shownPath`.

/// Throws an Error where it cannot be read at all.
bool isGzip(const QString& path, const QString& shownPath);

/// Throws an Error unless it is a complete SQLite database.
void requireDatabase(const QString& path, const QString& shownPath);

/// The command that turns `report` into an export that we read.
QString exportCommand(const QString& report);

} // namespace nsx
