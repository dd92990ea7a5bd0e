#include "core/import/sqlite/database_copy.h"

#include "core/base/input_file.h"
#include "core/base/temporary.h"
#include "core/base/write_all.h"

#include <QDir>
#include <QScopeGuard>

#include <zlib.h>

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
    qint64 size() const { return m_file.pos(); }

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
    // Real exports shrink about fivefold.
    constexpr qint64 kMostGrowth = 200;
    constexpr int kGzipOnly = 16 + MAX_WBITS;
    z_stream stream = {};
    if (inflateInit2(&stream, kGzipOnly) != Z_OK)
        throw std::bad_alloc();
    const auto release = qScopeGuard([&] { inflateEnd(&stream); });
    const qint64 most = 64 * kChunkBytes + kMostGrowth * QFileInfo(path).size();
    CopyWriter writer(target, shownPath);
    QByteArray output(kChunkBytes, Qt::Uninitialized);
    int status = Z_OK;
    forEachChunk(path, shownPath, progress, [&](QByteArray& chunk) {
        stream.next_in = reinterpret_cast<Bytef*>(chunk.data());
        stream.avail_in = uInt(chunk.size());
        do {
            // Parallel compressors write several members, one after another.
            if (status == Z_STREAM_END && stream.avail_in > 0)
                inflateReset(&stream);
            stream.next_out = reinterpret_cast<Bytef*>(output.data());
            stream.avail_out = uInt(output.size());
            status = inflate(&stream, Z_NO_FLUSH);
            if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
                throw Error(shownPath, Message::tr("The gzip data is damaged."), Message::tr("Copy the file again."));
            writer.write(output.constData(), output.size() - stream.avail_out);
            if (writer.size() > most)
                throw Error(shownPath, Message::tr("It unpacks to over 200 times its size, which no export does."),
                            Message::tr("Unpack it yourself if you trust it."));
            progress.throwIfCancelled();
        } while (stream.avail_in > 0 || (stream.avail_out == 0 && status != Z_STREAM_END));
    });
    if (status != Z_STREAM_END)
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
