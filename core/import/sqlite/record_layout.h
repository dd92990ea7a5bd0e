#pragma once

#include "core/base/limits.h"
#include "core/import/sqlite/sql_connection.h"

#include <QtEndian>

#include <array>
#include <bit>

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
    const RecordLayout& of(const uint8_t* record, size_t size);
    /// The same, but null unless the header has been seen before. It lasts until the next call of `of`.
    Q_ALWAYS_INLINE const RecordLayout* known(const uint8_t* record, size_t size) const {
        if (!canKnow(record, size)) [[unlikely]]
            return nullptr;
        const Header header(record);
        const Known& known = m_known[m_places[header.place()]];
        uint64_t difference = header.tail.differenceFrom(known.tail) | (known.length ^ record[0]);
        for (size_t i = 0; i < header.wholePieces; ++i)
            difference |= header.piece(i).differenceFrom(known.pieces[i]);
        return difference == 0 ? &known.layout : nullptr;
    }

private:
    /// Most tables' headers are one piece long.
    struct Piece {
        uint64_t first = 0;
        uint64_t second = 0;

        static Piece at(const uint8_t* bytes) {
            return {qFromUnaligned<quint64>(bytes), qFromUnaligned<quint64>(bytes + 8)};
        }
        uint64_t differenceFrom(Piece other) const { return (first ^ other.first) | (second ^ other.second); }
        uint64_t digest() const { return first + std::rotl(second, 29); }
    };
    static constexpr size_t kPiece = sizeof(Piece);
    static constexpr size_t kLongestKnown = 6 * kPiece;
    static constexpr int kPlaceBits = 11;

    /// It begins with its own length.
    struct Header {
        explicit Header(const uint8_t* record) : bytes(record), wholePieces((record[0] - 1U) / kPiece) {
            static constexpr std::array<uint8_t, 2 * kPiece> onesThenZeros = {255, 255, 255, 255, 255, 255, 255, 255,
                                                                              255, 255, 255, 255, 255, 255, 255, 255};
            const Piece mask = Piece::at(onesThenZeros.data() + (0U - record[0]) % kPiece);
            tail = {piece(wholePieces).first & mask.first, piece(wholePieces).second & mask.second};
        }

        Piece piece(size_t i) const { return Piece::at(bytes + i * kPiece); }
        size_t place() const {
            uint64_t hash = tail.digest();
            for (size_t i = 0; i < wholePieces; ++i)
                hash = hash * 31 + piece(i).digest();
            return (hash ^ hash >> 32) * 0x9e3779b97f4a7c15U >> (64 - kPlaceBits);
        }

        const uint8_t* bytes;
        size_t wholePieces; ///< Before the last.
        Piece tail;         ///< The last, without what follows the header.
    };
    struct Known {
        size_t length = 0;
        Piece tail;
        RecordLayout layout;
        std::array<Piece, kLongestKnown / kPiece - 1> pieces{};
    };
    struct Wanted {
        size_t field;
        size_t column;
        bool isBytes;
    };
    static bool canKnow(const uint8_t* record, size_t size) {
        return size_t(record[0]) - 1 < std::min(size, kLongestKnown) && size != kLongestRecord;
    }
    const RecordLayout& parse(const uint8_t* record, size_t size, RecordLayout& layout) const;

    size_t m_fieldCount;
    std::vector<Wanted> m_wanted;                     ///< In the order of their columns.
    std::vector<size_t> m_rowIdFields;                ///< An INTEGER PRIMARY KEY is stored as the row id.
    std::array<uint16_t, 1 << kPlaceBits> m_places{}; ///< By a header's hash, into m_known.
    std::vector<Known> m_known;                       ///< The first matches no header.
    RecordLayout m_unusual;
};

} // namespace nsx
