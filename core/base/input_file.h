#pragma once

#include <QFile>

#include <memory>

// The Errors of these name `shownPath`, since `path` may be a temporary copy.

namespace nsx {

void requireOrdinaryFile(const QString& path, const QString& shownPath);
std::unique_ptr<QFile> openForReading(const QString& path, const QString& shownPath);

/// Up to `count` bytes from the start. None where `path` is no ordinary file, or cannot be read.
QByteArray peekAt(const QString& path, qint64 count);

inline bool isGzip(const QByteArray& start) {
    return start.startsWith("\x1f\x8b");
}

} // namespace nsx
