#include "core/import/sqlite/leaf_decoder.h"

#include "core/base/limits.h"

#include <QtEndian>

#include <array>
#include <bit>

namespace nsx {
namespace {

constexpr uint8_t kLeafTablePage = 13;
constexpr size_t kLeafHeaderSize = 8;
constexpr size_t kLongestRecord = 16 * limits::kTextBytes;

enum SerialType : uint64_t { NullType = 0, RealType = 7, ZeroType = 8, OneType = 9, FirstBytesType = 12 };

constexpr uint64_t sizeOfType(uint64_t type) {
    constexpr std::array<uint8_t, FirstBytesType> sizes = {0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0};
    return type < FirstBytesType ? sizes[type] : (type - FirstBytesType) / 2;
}

constexpr std::array<uint8_t, 128> kSmallTypeSizes = [] {
    std::array<uint8_t, 128> sizes{};
    for (size_t type = 0; type < sizes.size(); ++type)
        sizes[type] = uint8_t(sizeOfType(type));
    return sizes;
}();

/// Reads at most nine bytes, which the padding allows wherever in a page it starts.
inline uint64_t readVarint(const uint8_t*& at) {
    uint64_t value = 0;
    for (int i = 0; i < 8; ++i) {
        value = value << 7 | (*at & 0x7f);
        if (*at++ < 0x80)
            return value;
    }
    return value << 8 | *at++;
}

} // namespace

LeafDecoder::LeafDecoder(const TableSchema& table, const Fields& fields, PageFile& file,
                         std::atomic<int64_t>& overflowPagesLeft)
    : m_file(file), m_overflowPagesLeft(overflowPagesLeft) {
    size_t columns = 0;
    for (size_t field = 0; field < fields.size(); ++field) {
        const std::optional<size_t> column = table.columnIndex(fields[field].name);
        const bool isBytes = fields[field].type == Field::Bytes;
        if (!column) {
            m_missingFields.push_back(field);
        } else if (column == table.rowIdColumn) {
            (isBytes ? m_missingFields : m_rowIdFields).push_back(field);
        } else {
            m_wanted.push_back({field, *column, isBytes});
            columns = std::max(columns, *column + 1);
        }
    }
    m_types.resize(columns);
    m_offsets.resize(columns);
}

inline bool LeafDecoder::readHeader(const uint8_t* record, size_t size) {
    const uint8_t* at = record;
    uint64_t offset = readVarint(at);
    if (offset > size)
        return false;
    const uint8_t* const headerEnd = record + offset;
    uint64_t* const types = m_types.data();
    uint64_t* const offsets = m_offsets.data();
    const size_t columns = m_types.size();
    size_t column = 0;
    for (; column < columns && at < headerEnd; ++column) {
        offsets[column] = offset;
        if (const uint8_t small = *at; small < 0x80) [[likely]] {
            ++at;
            types[column] = small;
            offset += kSmallTypeSizes[small];
        } else {
            types[column] = readVarint(at);
            offset += std::min<uint64_t>(sizeOfType(types[column]), UINT32_MAX);
        }
    }
    // Columns that were added after the row was written.
    for (; column < columns; ++column)
        types[column] = NullType;
    return at <= headerEnd;
}

inline ScanResult LeafDecoder::readValues(const uint8_t* record, size_t size, int64_t* cells, RowBatch& batch) const {
    for (const Wanted& wanted : m_wanted) {
        const uint64_t type = m_types[wanted.column];
        const uint64_t offset = m_offsets[wanted.column];
        int64_t& cell = cells[wanted.field];
        cell = kNull;
        if (type == NullType || wanted.isBytes != (type >= FirstBytesType))
            continue;
        const uint64_t length = type < kSmallTypeSizes.size() ? kSmallTypeSizes[type] : sizeOfType(type);
        if (offset + length > size) [[unlikely]] {
            if (size != kLongestRecord)
                return ScanResult::Damaged;
            cell = wanted.isBytes ? kTooLong : kNull;
        } else if (wanted.isBytes) {
            cell = length > limits::kTextBytes ? kTooLong : batch.addBytes(record + offset, length);
        } else if (type < RealType) {
            cell = qFromBigEndian<qint64>(record + offset) >> (64 - 8 * length);
        } else if (type == RealType) {
            cell = integerFromReal(std::bit_cast<double>(qFromBigEndian<quint64>(record + offset)));
        } else if (type <= OneType) {
            cell = int64_t(type - ZeroType);
        }
    }
    return ScanResult::Complete;
}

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
    const size_t wanted = std::min<uint64_t>(size, kLongestRecord);
    for (auto next = qFromBigEndian<quint32>(local + onPage); m_record.size() < wanted;
         next = qFromBigEndian<quint32>(m_page.data())) {
        if (--m_overflowPagesLeft < 0 || !m_file.read(next, 1, m_page.data()))
            return false;
        const uint8_t* content = m_page.data() + sizeof(PageNumber);
        m_record.insert(m_record.end(), content, content + std::min(perPage, wanted - m_record.size()));
    }
    m_gatheredBytes += int64_t(wanted);
    m_record.resize(wanted + PageFile::kPadding);
    return true;
}

inline ScanResult LeafDecoder::decodeCell(const uint8_t* cell, const uint8_t* pageEnd, RowBatch& batch) {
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
    if (!readHeader(cell, size))
        return ScanResult::Damaged;

    int64_t* cells = batch.addRow(rowId);
    for (const size_t field : m_missingFields)
        cells[field] = kNull;
    for (const size_t field : m_rowIdFields)
        cells[field] = rowId;
    const ScanResult result = readValues(cell, size, cells, batch);
    if (result != ScanResult::Complete)
        batch.dropLastRow();
    return result;
}

ScanResult LeafDecoder::decode(const uint8_t* page, RowBatch& batch) {
    const size_t usable = m_file.format().usableSize;
    const size_t cells = qFromBigEndian<quint16>(page + 3);
    const size_t contentStart = kLeafHeaderSize + 2 * cells;
    if (page[0] != kLeafTablePage || contentStart > usable)
        return ScanResult::Damaged;
    ScanResult worst = ScanResult::Complete;
    // Cells that all point at one long text would multiply a page a thousandfold.
    const size_t bytesBefore = batch.byteCount();
    const int64_t overflowBefore = m_gatheredBytes;
    for (size_t i = 0; i < cells; ++i) {
        const size_t offset = qFromBigEndian<quint16>(page + kLeafHeaderSize + 2 * i);
        const bool isInside = offset >= contentStart && offset < usable;
        worst = std::max(worst, isInside ? decodeCell(page + offset, page + usable, batch) : ScanResult::Damaged);
        if (batch.byteCount() - bytesBefore > usable + size_t(m_gatheredBytes - overflowBefore)) [[unlikely]]
            return std::max(worst, ScanResult::Damaged);
    }
    return worst;
}

} // namespace nsx
