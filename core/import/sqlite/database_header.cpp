#include "core/import/sqlite/database_header.h"

#include "core/base/files/input_file.h"

#include <QFileInfo>
#include <QtEndian>

namespace nsx {

bool isDatabase(const QByteArray& header) {
    return header.startsWith(QByteArrayView("SQLite format 3", 16));
}

qint64 pageSizeOf(const QByteArray& header) {
    const qint64 field = qFromBigEndian<quint16>(header.constData() + 16);
    return field == 1 ? 65536 : field;
}

std::optional<qint64> committedSize(const QByteArray& header) {
    // The page count is current only while the two change counters agree.
    if (header.size() < kDatabaseHeaderSize || header.mid(24, 4) != header.mid(92, 4))
        return std::nullopt;
    return qFromBigEndian<quint32>(header.constData() + 28) * pageSizeOf(header);
}

bool wasLeftMidWrite(const QString& path) {
    // More than a tool that copies in blocks would pad it with.
    constexpr qint64 kSlack = 64 << 10;
    const qint64 size = QFileInfo(path).size();
    return QFileInfo(path + "-wal").size() == 0 &&
           size > committedSize(peekAt(path, kDatabaseHeaderSize)).value_or(size) + kSlack;
}

} // namespace nsx
