#include "core/import/sqlite/page_file.h"

#include "core/import/sqlite/database_header.h"

#include <QFileInfo>
#include <QtEndian>

namespace nsx {
namespace {

constexpr uint8_t kInteriorTablePage = 5;
constexpr size_t kInteriorHeaderSize = 12;

/// False where the page is no sound interior page.
bool appendChildren(const uint8_t* page, size_t usableSize, std::vector<PageNumber>& children) {
    const size_t cells = qFromBigEndian<quint16>(page + 3);
    if (page[0] != kInteriorTablePage || kInteriorHeaderSize + 2 * cells > usableSize)
        return false;
    for (size_t cell = 0; cell < cells; ++cell) {
        const size_t offset = qFromBigEndian<quint16>(page + kInteriorHeaderSize + 2 * cell);
        if (offset + sizeof(PageNumber) > usableSize)
            return false;
        children.push_back(qFromBigEndian<quint32>(page + offset));
    }
    children.push_back(qFromBigEndian<quint32>(page + 8));
    return true;
}

} // namespace

std::optional<PageFormat> PageFormat::of(const QString& path) {
    constexpr quint32 kUtf8 = 1;
    constexpr size_t kLeastUsableSize = 480;
    QFile file(path);
    const QByteArray header = file.open(QIODevice::ReadOnly) ? file.read(kDatabaseHeaderSize) : QByteArray();
    if (header.size() < kDatabaseHeaderSize || QFileInfo(path + "-wal").size() > 0 ||
        QFileInfo(path + "-journal").size() > 0)
        return std::nullopt;
    const auto pageSize = size_t(pageSizeOf(header));
    const size_t reserved = uint8_t(header[20]);
    if (pageSize < kLeastUsableSize + reserved || (pageSize & (pageSize - 1)) != 0 ||
        qFromBigEndian<quint32>(header.constData() + 56) != kUtf8)
        return std::nullopt;
    return PageFormat{pageSize, pageSize - reserved,
                      PageNumber(std::min<size_t>(size_t(file.size()) / pageSize, UINT32_MAX - 1))};
}

PageFile::PageFile(const QString& path, const PageFormat& format) : m_file(path), m_format(format) {
    // read() reports a failure.
    static_cast<void>(m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered));
}

bool PageFile::read(PageNumber first, size_t count, uint8_t* into) {
    // Page 1 holds the schema, and so is no part of a table that we read.
    if (first < 2 || first + count - 1 > m_format.pageCount || !m_file.isOpen())
        return false;
    const auto bytes = qint64(count) * qint64(m_format.pageSize);
    return m_file.seek((qint64(first) - 1) * qint64(m_format.pageSize)) &&
           m_file.read(reinterpret_cast<char*>(into), bytes) == bytes;
}

std::vector<PageNumber> PageFile::leavesOf(PageNumber root, bool& isWhole) {
    std::vector<uint8_t> page(m_format.pageSize + kPadding);
    std::vector<bool> isSeen(size_t(m_format.pageCount) + 1);
    // No page has two parents, so one that turns up twice would be a cycle, or would multiply the work.
    const auto isStray = [&](PageNumber number) {
        const bool isNew = number < isSeen.size() && !isSeen[number];
        if (isNew)
            isSeen[number] = true;
        isWhole &= isNew;
        return !isNew;
    };
    const auto isInterior = [&](PageNumber number) {
        return read(number, 1, page.data()) && page[0] == kInteriorTablePage;
    };

    // All leaves lie at one depth, so a level is judged by a page at each end, and the leaves need not be read.
    std::vector<PageNumber> level = {root};
    std::erase_if(level, isStray);
    while (!level.empty() && (isInterior(level.front()) || isInterior(level.back()))) {
        std::vector<PageNumber> children;
        for (const PageNumber number : level) {
            const auto known = std::ptrdiff_t(children.size());
            isWhole &= read(number, 1, page.data()) && appendChildren(page.data(), m_format.usableSize, children);
            children.erase(std::remove_if(children.begin() + known, children.end(), isStray), children.end());
        }
        level = std::move(children);
    }
    return level;
}

} // namespace nsx
