#pragma once

#include <QString>

#include <optional>

namespace nsx {

constexpr qint64 kDatabaseHeaderSize = 100;

bool isDatabase(const QByteArray& header);

/// `header` must be whole.
qint64 pageSizeOf(const QByteArray& header);

/// The database's size at its last commit, where the header knows it.
std::optional<qint64> committedSize(const QByteArray& header);

/// Whether SQLite was still writing the database when its program ended. Such a file may open, with few of its rows.
bool wasLeftMidWrite(const QString& path);

} // namespace nsx
