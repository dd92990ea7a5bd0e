#include "core/base/files/input_file.h"

#include "core/base/error.h"

#include <QFileInfo>

namespace nsx {

void requireOrdinaryFile(const QString& path, const QString& shownPath) {
    const QFileInfo info(path);
    if (!info.exists())
        throw Error(shownPath, Message::tr("There is no such file."), Message::tr("Check the path."));
    // Opening a pipe or a device could block for ever.
    if (!info.isFile())
        throw Error(shownPath, Message::tr("This is not an ordinary file."), Message::tr("Give the path of a file."));
}

std::unique_ptr<QFile> openForReading(const QString& path, const QString& shownPath) {
    requireOrdinaryFile(path, shownPath);
    auto file = std::make_unique<QFile>(path);
    if (!file->open(QIODevice::ReadOnly))
        throw Error(shownPath, Message::tr("The file cannot be read: %1.").with(file->errorString()),
                    Message::tr("Check its permissions."));
    return file;
}

QByteArray peekAt(const QString& path, qint64 count) {
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? file.read(count) : QByteArray();
}

} // namespace nsx
