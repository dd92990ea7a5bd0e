#include "core/import/sqlite/record_layout.h"

namespace nsx {
namespace {

enum SerialType : uint64_t { NullType = 0, RealType = 7, ZeroType = 8, OneType = 9, FirstBytesType = 12 };

uint64_t sizeOfType(uint64_t type) {
    constexpr std::array<uint8_t, FirstBytesType> sizes = {0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0};
    return type < FirstBytesType ? sizes[type] : std::min<uint64_t>((type - FirstBytesType) / 2, UINT32_MAX);
}

void addField(size_t field, uint64_t type, uint64_t offset, bool isCut, RecordLayout& layout) {
    const uint64_t length = sizeOfType(type);
    RecordLayout::Integer& integer = layout.integers[field / RowBatch::kCellsAtOnce][field % RowBatch::kCellsAtOnce];
    if (isCut && offset + length > RecordLayouts::kLongestRecord) {
        integer.constant = type >= FirstBytesType ? kTooLong : kNull;
        return;
    }
    layout.leastSize = std::max(layout.leastSize, offset + length);
    if (length > limits::kTextBytes)
        integer.constant = kTooLong;
    else if (type >= FirstBytesType || type == RealType)
        layout.others.push_back(
            {type == RealType ? RecordLayout::Other::Real : RecordLayout::Other::Bytes, field, offset, length});
    else if (type < RealType)
        integer = {uint32_t(offset), uint32_t(64 - 8 * length), -1, 0};
    else if (type <= OneType)
        integer.constant = int64_t(type - ZeroType);
}

} // namespace

RecordLayouts::RecordLayouts(const TableSchema& table, const Fields& fields) : m_fieldCount(fields.size()), m_known(1) {
    for (size_t field = 0; field < fields.size(); ++field) {
        const std::optional<size_t> column = table.columnIndex(fields[field].name);
        const bool isBytes = fields[field].type == Field::Bytes;
        if (column && column != table.rowIdColumn)
            m_wanted.push_back({field, *column, isBytes});
        else if (column && !isBytes)
            m_rowIdFields.push_back(field);
    }
    std::sort(m_wanted.begin(), m_wanted.end(), [](const Wanted& a, const Wanted& b) { return a.column < b.column; });
}

const RecordLayout& RecordLayouts::of(const uint8_t* record, size_t size) {
    if (const RecordLayout* layout = known(record, size))
        return *layout;
    if (!canKnow(record, size))
        return parse(record, size, m_unusual);
    const Header header(record);
    uint16_t& place = m_places[header.place()];
    if (place == 0) {
        place = uint16_t(m_known.size());
        m_known.emplace_back();
    }
    Known& learned = m_known[place];
    learned.length = record[0];
    learned.tail = header.tail;
    for (size_t i = 0; i < header.wholePieces; ++i)
        learned.pieces[i] = header.piece(i);
    return parse(record, size, learned.layout);
}

const RecordLayout& RecordLayouts::parse(const uint8_t* record, size_t size, RecordLayout& layout) const {
    layout.integers.assign((m_fieldCount + RowBatch::kCellsAtOnce - 1) / RowBatch::kCellsAtOnce, {});
    layout.others.clear();
    for (const size_t field : m_rowIdFields)
        layout.others.push_back({RecordLayout::Other::RowId, field});
    const uint8_t* at = record;
    uint64_t offset = readVarint(at);
    layout.leastSize = offset;
    if (offset > size)
        return layout;
    const uint8_t* const headerEnd = record + offset;
    // Columns that were added after the row was written stay null.
    auto wanted = m_wanted.begin();
    for (size_t column = 0; wanted != m_wanted.end() && at < headerEnd; ++column) {
        const uint64_t type = readVarint(at);
        for (; wanted != m_wanted.end() && wanted->column == column; ++wanted) {
            if (type != NullType && wanted->isBytes == (type >= FirstBytesType))
                addField(wanted->field, type, offset, size == kLongestRecord, layout);
        }
        offset += sizeOfType(type);
    }
    layout.leastSize = at <= headerEnd ? layout.leastSize : UINT64_MAX;
    return layout;
}

} // namespace nsx
