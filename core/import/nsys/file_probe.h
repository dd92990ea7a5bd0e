#pragma once

#include <QString>

namespace nsx {

/// By its name alone.
bool isNsysReport(const QString& path);

/// Whether it is, or may be, an export or a report. The name counts too, as a damaged file has no other sign.
bool isFromNsys(const QString& path);

/// Judges by the first bytes. Throws an Error, which names `shownPath`, unless it is a complete SQLite database.
void requireDatabase(const QString& path, const QString& shownPath);

/// The command that turns `report` into an export that we read.
QString exportCommand(const QString& report);

} // namespace nsx
