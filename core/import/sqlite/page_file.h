#pragma once

#include <QFile>

#include <optional>
#include <vector>

// SQLite's file format, as far as reading a table's b-tree needs it: https://www.sqlite.org/fileformat2.html

namespace nsx {

using PageNumber = uint32_t;

struct PageFormat {
    size_t pageSize = 0;
    size_t usableSize = 0; ///< Less the bytes that extensions reserve.
    PageNumber pageCount = 0;

    /// Nothing for a database that the scanner leaves to SQLite: UTF-16, or with a log or a journal beside it.
    static std::optional<PageFormat> of(const QString& path);
};

/// Reads pages, for one thread. It reads rather than maps, since a mapped file that shrinks is a crash.
class PageFile {
public:
    /// Buffers are this much longer than their pages, so that a number at the very end can be read as a whole word.
    static constexpr size_t kPadding = 32;

    PageFile(const QString& path, const PageFormat& format);

    const PageFormat& format() const { return m_format; }
    /// False where the pages lie outside the file.
    bool read(PageNumber first, size_t count, uint8_t* into);

    /// The leaves of the table at `root`, in the order of their rows. `isWhole` is cleared where a branch is damaged.
    std::vector<PageNumber> leavesOf(PageNumber root, bool& isWhole);

private:
    QFile m_file;
    PageFormat m_format;
};

} // namespace nsx
