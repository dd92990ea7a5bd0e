#include "core/report/output.h"

#include "core/base/error.h"

#include <QDir>
#include <QSaveFile>

namespace nsx {
namespace {

/// `reason` is a Message, or the system's own words.
[[noreturn]] void failToWrite(const QString& path, const auto& reason) {
    throw Error(path, Message::tr("This cannot be written: %1.").with(reason),
                Message::tr("What was there before is unchanged. Free some space, or choose another place."));
}

std::unique_ptr<QSaveFile> stage(const QString& path, const QByteArray& bytes) {
    const QString folder = QFileInfo(path).path();
    if (!QDir().mkpath(folder))
        failToWrite(folder, Message::tr("the folder cannot be created"));
    auto file = std::make_unique<QSaveFile>(path);
    if (!file->open(QIODevice::WriteOnly) || file->write(bytes) != bytes.size() || !file->flush())
        failToWrite(path, file->errorString());
    return file;
}

} // namespace

void writeOutput(const QString& folder, const OutputFiles& files) {
    std::vector<std::unique_ptr<QSaveFile>> staged;
    for (const OutputFile& file : files) {
        if (file.bytes)
            staged.push_back(stage(QDir(folder).filePath(file.path), *file.bytes));
    }
    for (const OutputFile& file : files) {
        if (!file.bytes)
            QFile::remove(QDir(folder).filePath(file.path));
    }
    for (const auto& file : staged) {
        if (!file->commit())
            failToWrite(file->fileName(), file->errorString());
    }
}

void writeFile(const QString& path, const QByteArray& bytes) {
    if (const auto file = stage(path, bytes); !file->commit())
        failToWrite(path, file->errorString());
}

} // namespace nsx
