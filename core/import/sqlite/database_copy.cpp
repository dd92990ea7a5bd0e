#include "core/import/sqlite/database_copy.h"

#include "core/base/files/input_file.h"
#include "core/base/files/temporary.h"
#include "core/base/files/write_all.h"
#include "core/import/byte_stream.h"

#include <QDir>

namespace nsx {
namespace {

constexpr qint64 kChunkBytes = 1 << 20;

/// Writes a temporary copy, for the user's file `shownPath`.
class CopyWriter {
public:
    CopyWriter(const QString& path, QString shownPath) : m_file(path), m_shownPath(std::move(shownPath)) {
        if (!m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
            fail();
    }
    void write(const char* bytes, qint64 count) {
        if (!writeAll(m_file, {bytes, count}))
            fail();
    }

private:
    [[noreturn]] void fail() const {
        throw Error(m_shownPath, Message::tr("Its temporary copy cannot be written: %1.").with(m_file.errorString()),
                    Message::tr("Free some space in %1, or point TMPDIR elsewhere.").with(QDir::tempPath()));
    }

    QFile m_file;
    QString m_shownPath;
};

template <typename Consume>
void forEachChunk(const QString& path, const QString& shownPath, Progress& progress, const Consume& consume) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(shownPath, Message::tr("A part of it cannot be read: %1.").with(file.errorString()),
                    Message::tr("Check the permissions of %1.").with(path));
    progress.begin(Progress::Stage::Unpacking, file.size());
    for (QByteArray chunk; !(chunk = file.read(kChunkBytes)).isEmpty(); progress.advance(chunk.size()))
        consume(chunk);
}

void gunzip(const QString& path, const QString& target, const QString& shownPath, Progress& progress) {
    ByteStream stream(path, shownPath);
    CopyWriter writer(target, shownPath);
    QByteArray chunk(kChunkBytes, Qt::Uninitialized);
    progress.begin(Progress::Stage::Unpacking, QFileInfo(path).size());
    qint64 consumed = 0;
    while (const size_t count = stream.read(chunk.data(), kChunkBytes)) {
        writer.write(chunk.constData(), qint64(count));
        const qint64 before = std::exchange(consumed, stream.consumed());
        progress.advance(consumed - before);
    }
    if (stream.isCutShort())
        throw Error(shownPath, Message::tr("The gzip file is cut short."),
                    Message::tr("The copy was incomplete: copy it again."));
}

} // namespace

ReadableDatabase makeReadable(const QString& database, const QString& path, DatabaseCheck requireDatabase,
                              Progress& progress) {
    // A log lies beside the file itself, not beside a link to it.
    const QString source = QFileInfo::exists(database) ? QFileInfo(database).canonicalFilePath() : database;
    const bool isCompressed = isGzip(openForReading(source, path)->read(2));
    if (!isCompressed)
        requireDatabase(source, path);
    if (!isCompressed && QFileInfo(source + "-wal").size() == 0)
        return {source};

    const auto folder = std::make_shared<ScratchFolder>(QDir::tempPath(), "nsys-llm-copy-");
    if (!folder->failure().isEmpty())
        throw Error(path, Message::tr("No temporary folder can be made for it: %1.").with(folder->failure()),
                    Message::tr("Point TMPDIR at a folder that may be written."));
    const QString copy = folder->filePath("trace.sqlite");
    if (isCompressed) {
        gunzip(source, copy, path, progress);
        requireDatabase(copy, path);
        return {copy, folder};
    }
    for (const char* suffix : {"", "-wal"}) {
        CopyWriter writer(copy + suffix, path);
        forEachChunk(source + suffix, path, progress,
                     [&](const QByteArray& chunk) { writer.write(chunk.constData(), chunk.size()); });
    }
    return {copy, folder};
}

} // namespace nsx
