#pragma once

#include <QFile>

#include <memory>

// The Errors of these name `shownPath`, since `path` may be a temporary copy.

namespace nsx {

void requireOrdinaryFile(const QString& path, const QString& shownPath);
std::unique_ptr<QFile> openForReading(const QString& path, const QString& shownPath);

/// Up to `count` bytes from the start. None where `path` is no ordinary file, or cannot be read.
QByteArray peekAt(const QString& path, qint64 count);

/// The same without zeros, so that ASCII keys show in UTF-16 too.
inline QByteArray peekAtText(const QString& path, qint64 count) {
    return peekAt(path, count).replace('\0', "");
}

inline bool isGzip(const QByteArray& start) {
    return start.startsWith("\x1f\x8b");
}

} // namespace nsx
