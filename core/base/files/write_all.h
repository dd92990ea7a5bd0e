#pragma once

#include <QFile>

namespace nsx {

/// On false, `file.errorString()` has the system's cause. After a write that is merely cut short, as on a disk that
/// fills up, Qt has none: only the next write fails.
inline bool writeAll(QFile& file, QByteArrayView bytes) {
    for (qint64 written = 0; !bytes.isEmpty(); bytes = bytes.sliced(written)) {
        written = file.write(bytes.data(), bytes.size());
        if (written <= 0)
            return false;
    }
    return true;
}

} // namespace nsx
