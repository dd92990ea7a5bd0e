#pragma once

#include "core/analysis/budget/part.h"
#include "core/base/containers/column.h"

#include <cassert>

namespace nsx {

/// One rank's time, cut into stretches that each go to one part. Four bytes a stretch, with running sums by block, so
/// that the budget of any span costs a binary search and a few hundred additions. Time outside it is Part::Unknown.
class Ledger {
public:
    Ledger() = default;
    explicit Ledger(Nanos start) : m_start(start), m_end(start) {}

    Nanos end() const { return m_end; }
    /// Gives `part` the time from end() to `until`, if there is any.
    Q_ALWAYS_INLINE void extend(Nanos until, Part part) {
        if (until <= m_end)
            return;
        if (m_stretches.empty() || partOf(m_stretches.size() - 1) != part) {
            if (m_stretches.size() == m_blockFull || m_end - m_lastBlockStart > kLongestOffset) [[unlikely]]
                beginBlock();
            m_stretches.append(uint32_t(m_end - m_lastBlockStart) << kPartBits | uint32_t(part));
        }
        m_total[part] += until - m_end;
        m_end = until;
    }

    Budget budget(Span span) const;
    Budget budget(const Spans& spans) const;

    /// Calls `visit(piece, part)` for what lies inside `span`, in order.
    template <typename Visit>
    void forEach(Span span, const Visit& visit) const {
        if (span.start < m_end)
            forEachFrom(placeOf(span.start), span, visit);
    }
    /// The time within `spans` that goes to a part for which `isWanted` holds.
    template <typename Predicate>
    Spans spansOf(const Spans& spans, const Predicate& isWanted) const {
        Spans found;
        for (const Span span : spans) {
            forEach(span, [&](Span piece, Part part) {
                if (isWanted(part))
                    appendSpan(found, piece);
            });
        }
        return found;
    }

    /// The times inside `span` without any compute that last for `shortest` or more. It reads only what lies around one
    /// point in every `shortest`.
    Spans gapsInCompute(Span span, Nanos shortest) const;

    class Reader;

private:
    static constexpr size_t kBlockSize = 512;
    static constexpr int kPartBits = 5;
    static_assert(kPartCount <= 1 << kPartBits);
    /// A block also ends where a stretch would start later in it than this: after 134 ms.
    static constexpr Nanos kLongestOffset = UINT32_MAX >> kPartBits;

    struct BlockHead {
        Nanos start;
        size_t first; ///< Into m_stretches.
    };
    /// A stretch, or the end of the last.
    struct Place {
        size_t block = 0;
        size_t stretch = 0;
    };

    void beginBlock();
    size_t endOfBlock(size_t block) const {
        return block + 1 < m_heads.size() ? m_heads[block + 1].first : m_stretches.size();
    }
    Place next(Place at) const { return {at.block + (at.stretch + 1 == endOfBlock(at.block) ? 1 : 0), at.stretch + 1}; }
    Place previous(Place at) const {
        return {at.block - (at.stretch == m_heads[at.block].first ? 1 : 0), at.stretch - 1};
    }
    Nanos startOf(Place at) const {
        return at.block < m_heads.size() ? m_heads[at.block].start + (m_stretches[at.stretch] >> kPartBits) : m_end;
    }
    Part partOf(size_t stretch) const { return Part(m_stretches[stretch] & ((1 << kPartBits) - 1)); }
    /// The last stretch that starts at `time` or before, and else the first.
    Place placeOf(Nanos time) const;
    /// The same in O(log distance), where it is `from` or later.
    Place placeOf(Nanos time, Place from) const;
    template <typename Visit>
    void forEachFrom(Place at, Span span, const Visit& visit) const {
        while (at.stretch < m_stretches.size() && startOf(at) < span.end) {
            const Place own = std::exchange(at, next(at));
            visit(Span{startOf(own), startOf(at)}.clippedTo(span), partOf(own.stretch));
        }
    }
    /// All until `time`, whose place is `last`.
    Budget before(Nanos time, Place last) const;

    Nanos m_start = 0;
    Nanos m_end = 0;
    Column<uint32_t> m_stretches;   ///< The start, counted from its block's, above the part.
    std::vector<BlockHead> m_heads; ///< Searched first, as they stay in the cache.
    Column<Budget> m_beforeBlock;
    Nanos m_lastBlockStart = 0;
    size_t m_blockFull = 0;
    Budget m_total;
};

/// Answers for many short spans, given in order of their starts, without a search from the top for each.
class Ledger::Reader {
public:
    explicit Reader(const Ledger& ledger) : m_ledger(ledger) {}
    Nanos computeIn(Span span);

private:
    const Ledger& m_ledger;
    Place m_at;
};

} // namespace nsx
