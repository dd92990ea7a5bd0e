#pragma once

#include "core/analysis/budget/part.h"
#include "core/base/column.h"

#include <cassert>

namespace nsx {

/// One rank's time, cut into stretches that each go to one part. Eight bytes a stretch, with running sums by block, so
/// that the budget of any span costs a binary search and a few hundred additions. Time outside it is Part::Unknown.
class Ledger {
public:
    Ledger() = default;
    explicit Ledger(Nanos start) : m_start(start), m_end(start) {}

    Nanos end() const { return m_end; }
    /// Gives `part` the time from end() to `until`, if there is any.
    void extend(Nanos until, Part part) {
        if (until <= m_end)
            return;
        if (m_stretches.empty() || partOf(m_stretches.size() - 1) != part) {
            if (m_stretches.size() % kBlock == 0) {
                m_beforeBlock.push_back(m_total);
                m_blockStarts.push_back(m_end);
            }
            m_stretches.append(0);
        }
        m_stretches.back() = uint64_t(until - m_start) << 8 | uint64_t(part);
        m_total[part] += until - m_end;
        m_end = until;
    }

    Budget budget(Span span) const;
    Budget budget(const Spans& spans) const;

    /// Calls `visit(piece, part)` for what lies inside `span`, in order.
    template <typename Visit>
    void forEach(Span span, const Visit& visit) const {
        for (size_t i = stretchAt(span.start); i < m_stretches.size() && startOf(i) < span.end; ++i)
            visit(Span{startOf(i), endOf(i)}.clippedTo(span), partOf(i));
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

    /// Answers for many short spans, given in order of their starts, without a search from the top for each.
    class Reader {
    public:
        explicit Reader(const Ledger& ledger) : m_ledger(ledger) {}
        Nanos computeIn(Span span);

    private:
        const Ledger& m_ledger;
        size_t m_at = 0;
    };

private:
    static constexpr size_t kBlock = 512;

    Nanos startOf(size_t i) const { return i == 0 ? m_start : endOf(i - 1); }
    Nanos endOfStretch(uint64_t stretch) const { return m_start + Nanos(stretch >> 8); }
    Nanos endOf(size_t i) const { return endOfStretch(m_stretches[i]); }
    Part partOf(size_t i) const { return Part(m_stretches[i] & 0xff); }
    /// The first stretch that ends after `time`.
    size_t stretchAt(Nanos time) const;
    Budget before(Nanos time) const;

    Nanos m_start = 0;
    Nanos m_end = 0;
    Column<uint64_t> m_stretches; ///< The end, counted from m_start, above the part.
    std::vector<Budget> m_beforeBlock;
    std::vector<Nanos> m_blockStarts; ///< Searched first, as they stay in the cache.
    Budget m_total;
};

} // namespace nsx
