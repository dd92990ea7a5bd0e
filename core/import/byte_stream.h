#pragma once

#include <QString>

#include <memory>

struct gzFile_s;

namespace nsx {

/// A file's bytes from its start, unpacked where it is gzip.
class ByteStream {
public:
    /// Errors name `shownPath`.
    ByteStream(const QString& path, QString shownPath);

    /// Fewer than `count` only at the end. Throws an Error where the data is damaged, or grows beyond belief.
    size_t read(char* bytes, size_t count);

    /// Whether the gzip data stopped before its end. Known once `read` has come there.
    bool isCutShort() const { return m_isCutShort; }
    /// How far into the file it has read, and how many bytes that gave.
    qint64 consumed() const;
    qint64 produced() const { return m_produced; }

private:
    QString m_shownPath;
    qint64 m_most;
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> m_file;
    qint64 m_produced = 0;
    bool m_isCutShort = false;
};

} // namespace nsx
