#include "core/import/sqlite/leaf_decoder.h"

#include <bit>

namespace nsx {
namespace {

constexpr uint8_t kLeafTablePage = 13;
constexpr size_t kLeafHeaderSize = 8;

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
    const size_t onPage = filling <= usable - 35 ? filling : least;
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

Q_ALWAYS_INLINE ScanResult LeafDecoder::decodeCell(const uint8_t* cell, const uint8_t* pageEnd, RowBatch& batch) {
    uint64_t size = readVarint(cell);
    const auto rowId = int64_t(readVarint(cell));
    if (cell > pageEnd)
        return ScanResult::Damaged;
    if (size > m_file.format().usableSize - 35) [[unlikely]] {
        if (!gatherRecord(cell, pageEnd, size))
            return ScanResult::Damaged;
        cell = m_record.data();
        size = m_record.size() - PageFile::kPadding;
    } else if (size > uint64_t(pageEnd - cell)) {
        return ScanResult::Damaged;
    }
    const RecordLayout& layout = m_layouts.of(cell, size);
    if (layout.leastSize > size)
        return ScanResult::Damaged;

    int64_t* const cells = batch.addRow(rowId);
    const auto valueOf = [cell](const RecordLayout::Integer& integer) {
        return (qFromBigEndian<qint64>(cell + integer.offset) >> integer.shift & integer.mask) | integer.constant;
    };
    int64_t* next = cells;
    for (const auto& [a, b, c, d] : layout.integers) {
        *next++ = valueOf(a);
        *next++ = valueOf(b);
        *next++ = valueOf(c);
        *next++ = valueOf(d);
    }
    readOthers(layout, cell, rowId, cells, batch);
    return ScanResult::Complete;
}

ScanResult LeafDecoder::decode(const uint8_t* page, RowBatch& batch) {
    const size_t usable = m_file.format().usableSize;
    const size_t cells = qFromBigEndian<quint16>(page + 3);
    const size_t contentStart = kLeafHeaderSize + 2 * cells;
    if (page[0] != kLeafTablePage || contentStart > usable)
        return ScanResult::Damaged;
    ScanResult worst = ScanResult::Complete;
    // Cells that all point at one long text would multiply a page a thousandfold.
    const size_t mostBytes = batch.byteCount() + usable;
    m_gatheredBytes = 0;
    for (size_t i = 0; i < cells; ++i) {
        const size_t offset = qFromBigEndian<quint16>(page + kLeafHeaderSize + 2 * i);
        const bool isInside = offset >= contentStart && offset < usable;
        worst = std::max(worst, isInside ? decodeCell(page + offset, page + usable, batch) : ScanResult::Damaged);
        if (batch.byteCount() > mostBytes + m_gatheredBytes) [[unlikely]]
            return std::max(worst, ScanResult::Damaged);
    }
    return worst;
}

} // namespace nsx
