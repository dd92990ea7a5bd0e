#include "tests/support/files.h"

#include <QDir>
#include <QDirIterator>
#include <QFile>
#include <QTemporaryDir>

#include <filesystem>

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
    QString path = scratchPath(name);
    putFile(path, bytes);
    return path;
}

void putFile(const QString& path, const QByteArray& bytes) {
    QFile file(path);
    if (!QDir().mkpath(QFileInfo(path).path()) || !file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s.", qPrintable(path));
}

void putLink(const QString& target, const QString& link) {
    const QFileInfo from(target);
    if (from.isDir())
        std::filesystem::create_directory_symlink(from.filesystemFilePath().make_preferred(), link.toStdU16String());
    else
        std::filesystem::create_symlink(from.filesystemFilePath().make_preferred(), link.toStdU16String());
}

QMap<QString, QByteArray> filesIn(const QString& folder) {
    QMap<QString, QByteArray> files;
    for (QDirIterator it(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); it.hasNext();) {
        const QString path = it.next();
        files[QDir(folder).relativeFilePath(path)] = readFile(path);
    }
    return files;
}

QByteArray readFile(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace nsx::test
