#pragma once

#include "core/base/limits.h"
#include "core/import/sqlite/sql_connection.h"

#include <QtEndian>

#include <array>

namespace nsx {

/// Reads at most nine bytes, which a page's padding allows wherever in the page it starts.
inline uint64_t readVarint(const uint8_t*& at) {
    if (*at < 0x80)
        return *at++;
    uint64_t value = 0;
    for (int i = 0; i < 8; ++i) {
        value = value << 7 | (*at & 0x7f);
        if (*at++ < 0x80)
            return value;
    }
    return value << 8 | *at++;
}

/// Where the wanted fields lie in every record that has one header.
struct RecordLayout {
    /// A field is `(word at offset >> shift & mask) | constant`, which covers nulls too and so needs no branch.
    struct Integer {
        uint32_t offset = 0;
        uint32_t shift = 0;
        int64_t mask = 0;
        int64_t constant = kNull;
    };
    /// What that formula cannot give.
    struct Other {
        enum Kind { Bytes, Real, RowId } kind;
        size_t field;
        size_t offset = 0;
        size_t length = 0;
    };

    /// One for each field and then nulls, in fours, so that a turn of the loop does more than loop.
    std::vector<std::array<Integer, RowBatch::kCellsAtOnce>> integers;
    std::vector<Other> others;
    uint64_t leastSize = 0; ///< A shorter record is damaged.
};

/// Finds the layout of each of one table's records. Millions of rows share a few headers, so each header is parsed
/// once.
class RecordLayouts {
public:
    /// What lies beyond this in a record is not read: it counts as null, or as too long.
    static constexpr size_t kLongestRecord = 16 * limits::kTextBytes;

    RecordLayouts(const TableSchema& table, const Fields& fields);

    /// It lasts until the next call. `record` is followed by PageFile::kPadding readable bytes.
    const RecordLayout& of(const uint8_t* record, size_t size) {
        // A header begins with its own length.
        const size_t length = record[0];
        if (length - 1 >= std::min(size, kLongestKnown) || size == kLongestRecord) [[unlikely]]
            return parse(record, size, m_unusual);
        const size_t last = (length - 1) / kWord;
        const auto word = [record](size_t i) { return qFromLittleEndian<quint64>(record + i * kWord); };
        const uint64_t tail = word(last) << (8 * ((last + 1) * kWord - length));
        uint64_t hash = tail;
        for (size_t i = 0; i < last; ++i)
            hash = hash * 31 + word(i);
        uint16_t& place = m_places[(hash ^ hash >> 32) * 0x9e3779b97f4a7c15U >> (64 - kPlaceBits)];
        const Known& known = m_known[place];
        uint64_t difference = (known.tail ^ tail) | (known.length ^ length);
        for (size_t i = 0; i < last; ++i)
            difference |= known.words[i] ^ word(i);
        return difference == 0 ? known.layout : learn(record, size, tail, place);
    }

private:
    static constexpr size_t kWord = sizeof(uint64_t);
    static constexpr size_t kLongestKnown = 12 * kWord;
    static constexpr int kPlaceBits = 11;

    struct Known {
        size_t length = 0;
        uint64_t tail = 0; ///< The header's last word, without what follows it.
        RecordLayout layout;
        std::array<uint64_t, kLongestKnown / kWord> words{};
    };
    struct Wanted {
        size_t field;
        size_t column;
        bool isBytes;
    };
    const RecordLayout& learn(const uint8_t* record, size_t size, uint64_t tail, uint16_t& place);
    const RecordLayout& parse(const uint8_t* record, size_t size, RecordLayout& layout) const;

    size_t m_fieldCount;
    std::vector<Wanted> m_wanted;                     ///< In the order of their columns.
    std::vector<size_t> m_rowIdFields;                ///< An INTEGER PRIMARY KEY is stored as the row id.
    std::array<uint16_t, 1 << kPlaceBits> m_places{}; ///< By a header's hash, into m_known.
    std::vector<Known> m_known;                       ///< The first matches no header.
    RecordLayout m_unusual;
};

} // namespace nsx
