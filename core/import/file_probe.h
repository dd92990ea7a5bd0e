#pragma once

#include <QString>

namespace nsx {

/// Judges a file by its first bytes, never by its name. Throws an Error, which names `shownPath`, unless it is a
/// complete SQLite database.
void requireDatabase(const QString& path, const QString& shownPath);

/// The command that turns `report` into an export that we read.
QString exportCommand(const QString& report);

} // namespace nsx
