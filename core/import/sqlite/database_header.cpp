#include "core/import/sqlite/database_header.h"

#include "core/base/files/input_file.h"

#include <QFileInfo>
#include <QtEndian>

namespace nsx {

bool isDatabase(const QByteArray& header) {
    return header.startsWith(QByteArrayView("SQLite format 3", 16));
}

std::optional<qint64> committedSize(const QByteArray& header) {
    // The page count is current only while the two change counters agree.
    if (header.size() < kDatabaseHeaderSize || header.mid(24, 4) != header.mid(92, 4))
        return std::nullopt;
    const qint64 pageSize = qFromBigEndian<quint16>(header.constData() + 16);
    return qFromBigEndian<quint32>(header.constData() + 28) * (pageSize == 1 ? 65536 : pageSize);
}

bool wasLeftMidWrite(const QString& path) {
    // More than a tool that copies in blocks would pad it with.
    constexpr qint64 kSlack = 64 << 10;
    const qint64 size = QFileInfo(path).size();
    return QFileInfo(path + "-wal").size() == 0 &&
           size > committedSize(peekAt(path, kDatabaseHeaderSize)).value_or(size) + kSlack;
}

} // namespace nsx
