#pragma once

#include "core/base/containers/column.h"

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

// The seam between a database and the readers: a reader names the columns it wants and is handed batches of rows.

namespace nsx {

/// A wanted column. One that the table lacks, or a value of another type, reads as null.
struct Field {
    enum Type { Integer, Bytes };
    Field(const char* column, Type wanted = Integer) : name(column), type(wanted) {}

    const char* name;
    Type type;
};
using Fields = std::vector<Field>;

constexpr int64_t kNull = INT64_MIN;
/// The cell of a text or blob of over limits::kTextBytes. It reads as empty, and only a reader that needs it minds.
constexpr int64_t kTooLong = -1;

/// Some tools rewrite integer columns as floating point.
inline int64_t integerFromReal(double value) {
    return value > -9e18 && value < 9e18 ? int64_t(value) : kNull;
}

/// One row of a batch. Fields are numbered as the reader listed them.
class RowView {
public:
    RowView(const int64_t* cells, const char* bytes) : m_cells(cells), m_bytes(bytes) {}

    int64_t rowId() const { return m_cells[-1]; }
    bool has(size_t field) const { return m_cells[field] != kNull; }
    /// kNull for a null.
    int64_t operator[](size_t field) const { return m_cells[field]; }
    int64_t valueOr(size_t field, int64_t fallback) const { return has(field) ? m_cells[field] : fallback; }
    bool isTooLong(size_t bytesField) const { return m_cells[bytesField] == kTooLong; }
    /// Empty for a null.
    std::string_view bytes(size_t field) const {
        if (!has(field) || isTooLong(field))
            return {};
        return {m_bytes + (m_cells[field] >> 24), size_t(m_cells[field] & 0xffffff)};
    }

private:
    const int64_t* m_cells;
    const char* m_bytes;
};

class RowBatch {
public:
    /// Each row has room for a multiple of so many.
    static constexpr size_t kCellsAtOnce = 4;

    void reset(size_t fieldCount) {
        m_stride = (fieldCount + kCellsAtOnce - 1) / kCellsAtOnce * kCellsAtOnce + 1;
        m_cells.resize(0);
        m_bytes.resize(0);
    }
    size_t size() const { return m_cells.size() / m_stride; }
    /// How many values a row takes, with its id.
    size_t stride() const { return m_stride; }
    size_t byteCount() const { return m_bytes.size(); }
    RowView operator[](size_t row) const { return {m_cells.begin() + row * m_stride + 1, m_bytes.begin()}; }

    template <typename Visit>
    void forEachRow(const Visit& visit) const {
        const size_t stride = m_stride;
        for (const int64_t *row = m_cells.begin(), *end = m_cells.end(); row < end; row += stride)
            visit(RowView(row + 1, m_bytes.begin()));
    }

    /// Adds rows, each of which is its id and then its cells. The caller must fill them, before it adds more.
    int64_t* addRows(size_t count) {
        const size_t first = m_cells.size();
        m_cells.resize(first + count * m_stride);
        return m_cells.begin() + first;
    }
    /// Drops `row` and those after it.
    void dropFrom(const int64_t* row) { m_cells.truncate(size_t(row - m_cells.begin())); }
    /// The cell for a text or blob of at most limits::kTextBytes.
    int64_t addBytes(const void* data, size_t length) {
        const size_t offset = m_bytes.size();
        m_bytes.resize(offset + length);
        if (length > 0)
            std::memcpy(m_bytes.begin() + offset, data, length);
        return int64_t(offset << 24 | length);
    }

private:
    size_t m_stride = 1;
    Column<int64_t> m_cells;
    Column<char> m_bytes;
};

/// Called with a table's batches in order, one at a time.
using BatchVisitor = std::function<void(const RowBatch&)>;

} // namespace nsx
