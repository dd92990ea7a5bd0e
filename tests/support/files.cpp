#include "tests/support/files.h"

#include <QDir>
#include <QFile>
#include <QTemporaryDir>

namespace nsx::test {

QString scratchPath(const QString& name) {
    static const QTemporaryDir root;
    static int count = 0;
    const QDir folder(root.filePath(QString::number(++count)));
    if (!root.isValid() || !folder.mkpath("."))
        qFatal("Cannot make a temporary folder.");
    return folder.filePath(name);
}

QString scratchFile(const QString& name, const QByteArray& bytes) {
    QFile file(scratchPath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s.", qPrintable(file.fileName()));
    return file.fileName();
}

QByteArray readFile(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace nsx::test
