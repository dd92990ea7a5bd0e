#include "core/import/byte_stream.h"

#include "core/base/error.h"
#include "core/base/files/input_file.h"

#include <zlib.h>

namespace nsx {
namespace {

/// Exports shrink about fivefold, and JSON up to thirtyfold.
constexpr qint64 kMostGrowth = 200;
constexpr qint64 kAlwaysAllowed = qint64(64) << 20;

} // namespace

ByteStream::ByteStream(const QString& path, QString shownPath)
    : m_shownPath(std::move(shownPath)),
      m_most(kAlwaysAllowed + kMostGrowth * openForReading(path, m_shownPath)->size()),
      m_file(gzopen(QFile::encodeName(path).constData(), "rb"), gzclose) {
    if (!m_file)
        throw std::bad_alloc();
}

size_t ByteStream::read(char* bytes, size_t count) {
    const size_t done = gzfread(bytes, 1, count, m_file.get());
    int status = Z_OK;
    gzerror(m_file.get(), &status);
    if (status == Z_MEM_ERROR)
        throw std::bad_alloc();
    if (status == Z_ERRNO)
        throw Error(m_shownPath, Message::tr("The file cannot be read: %1.").with(qt_error_string()),
                    Message::tr("Copy the file again."));
    if (status != Z_OK && status != Z_BUF_ERROR)
        throw Error(m_shownPath, Message::tr("The gzip data is damaged."), Message::tr("Copy the file again."));
    m_isCutShort |= status == Z_BUF_ERROR;
    m_produced += qint64(done);
    if (m_produced > m_most)
        throw Error(m_shownPath, Message::tr("It unpacks to over 200 times its size, which no trace does."),
                    Message::tr("Unpack it yourself if you trust it."));
    return done;
}

qint64 ByteStream::consumed() const {
    return gzoffset(m_file.get());
}

} // namespace nsx
