#include "core/import/sqlite/leaf_decoder.h"

#include <bit>

namespace nsx {
namespace {

constexpr uint8_t kLeafTablePage = 13;
constexpr size_t kLeafHeaderSize = 8;
/// A record that would leave less of its page spills into overflow pages.
constexpr size_t kLeastSpare = 35;

Q_ALWAYS_INLINE void readIntegers(const RecordLayout& layout, const uint8_t* record, int64_t* next,
                                  const int64_t* end) {
    const auto valueOf = [record](const RecordLayout::Integer& integer) {
        return (qFromBigEndian<qint64>(record + integer.offset) >> integer.shift & integer.mask) | integer.constant;
    };
    for (const auto* four = layout.integers.data(); next < end; ++four) {
        const auto& [a, b, c, d] = *four;
        *next++ = valueOf(a);
        *next++ = valueOf(b);
        *next++ = valueOf(c);
        *next++ = valueOf(d);
    }
}

void readOthers(const RecordLayout& layout, const uint8_t* record, int64_t rowId, int64_t* cells, RowBatch& batch) {
    for (const RecordLayout::Other& other : layout.others) {
        const uint8_t* value = record + other.offset;
        cells[other.field] = other.kind == RecordLayout::Other::Bytes ? batch.addBytes(value, other.length)
                             : other.kind == RecordLayout::Other::Real
                                 ? integerFromReal(std::bit_cast<double>(qFromBigEndian<quint64>(value)))
                                 : rowId;
    }
}

} // namespace

LeafDecoder::LeafDecoder(const TableSchema& table, const Fields& fields, PageFile& file,
                         std::atomic<int64_t>& overflowPagesLeft)
    : m_file(file), m_overflowPagesLeft(overflowPagesLeft), m_layouts(table, fields) {}

bool LeafDecoder::gatherRecord(const uint8_t* local, const uint8_t* pageEnd, uint64_t size) {
    const size_t usable = m_file.format().usableSize;
    const size_t perPage = usable - sizeof(PageNumber);
    const size_t least = (usable - 12) * 32 / 255 - 23;
    const size_t filling = least + (size - least) % perPage;
    const size_t onPage = filling <= usable - kLeastSpare ? filling : least;
    if (local + onPage + sizeof(PageNumber) > pageEnd)
        return false;
    m_record.assign(local, local + onPage);
    m_page.resize(m_file.format().pageSize);
    const size_t wanted = std::min<uint64_t>(size, RecordLayouts::kLongestRecord);
    for (auto next = qFromBigEndian<quint32>(local + onPage); m_record.size() < wanted;
         next = qFromBigEndian<quint32>(m_page.data())) {
        if (--m_overflowPagesLeft < 0 || !m_file.read(next, 1, m_page.data()))
            return false;
        const uint8_t* content = m_page.data() + sizeof(PageNumber);
        m_record.insert(m_record.end(), content, content + std::min(perPage, wanted - m_record.size()));
    }
    m_gatheredBytes += wanted;
    m_record.resize(wanted + PageFile::kPadding);
    return true;
}

void LeafDecoder::locateCells(const uint8_t* page, size_t count) {
    const size_t usable = m_file.format().usableSize;
    const size_t contentStart = kLeafHeaderSize + 2 * count;
    const uint8_t* const pageEnd = page + usable;
    m_cells.resize(count);
    const uint8_t* pointer = page + kLeafHeaderSize;
    for (Cell& cell : m_cells) {
        const size_t offset = qFromBigEndian<quint16>(std::exchange(pointer, pointer + 2));
        if (offset < contentStart || offset >= usable) [[unlikely]] {
            cell = {};
            continue;
        }
        const uint8_t* record = page + offset;
        const uint64_t size = readVarint(record);
        const auto rowId = int64_t(readVarint(record));
        const bool isLocal = size <= usable - kLeastSpare && record + size <= pageEnd;
        cell = {record, size, rowId, isLocal ? m_layouts.known(record, size) : nullptr};
    }
}

bool LeafDecoder::complete(Cell& cell, const uint8_t* pageEnd) {
    if (!cell.record || cell.record > pageEnd)
        return false;
    if (cell.size > m_file.format().usableSize - kLeastSpare) {
        if (!gatherRecord(cell.record, pageEnd, cell.size))
            return false;
        cell.record = m_record.data();
        cell.size = m_record.size() - PageFile::kPadding;
    } else if (cell.size > uint64_t(pageEnd - cell.record)) {
        return false;
    }
    cell.layout = &m_layouts.of(cell.record, cell.size);
    return true;
}

ScanResult LeafDecoder::decode(const uint8_t* page, RowBatch& batch) {
    const size_t usable = m_file.format().usableSize;
    const size_t count = qFromBigEndian<quint16>(page + 3);
    if (page[0] != kLeafTablePage || kLeafHeaderSize + 2 * count > usable)
        return ScanResult::Damaged;
    locateCells(page, count);
    // Cells that all point at one long text would multiply a page a thousandfold.
    const size_t mostBytes = batch.byteCount() + usable;
    m_gatheredBytes = 0;
    const size_t stride = batch.stride();
    int64_t* row = batch.addRows(count);
    bool isWhole = true;
    // Learning a layout may move or replace those that were found before.
    bool hasLearned = false;
    for (Cell& cell : m_cells) {
        hasLearned |= !cell.layout;
        if ((hasLearned && !complete(cell, page + usable)) || cell.layout->leastSize > cell.size) [[unlikely]] {
            isWhole = false;
            continue;
        }
        row[0] = cell.rowId;
        readIntegers(*cell.layout, cell.record, row + 1, row + stride);
        row += stride;
        if (cell.layout->others.empty())
            continue;
        readOthers(*cell.layout, cell.record, cell.rowId, row - stride + 1, batch);
        if (batch.byteCount() > mostBytes + m_gatheredBytes) {
            isWhole = false;
            break;
        }
    }
    batch.dropFrom(row);
    return isWhole ? ScanResult::Complete : ScanResult::Damaged;
}

} // namespace nsx
