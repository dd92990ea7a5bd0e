#include "core/analysis/budget/ledger.h"

#include "core/base/containers/search.h"

namespace nsx {

void Ledger::beginBlock() {
    m_heads.push_back({m_end, m_stretches.size()});
    m_beforeBlock.append(m_total);
    m_lastBlockStart = m_end;
    m_blockFull = m_stretches.size() + kBlockSize;
}

Ledger::Place Ledger::placeOf(Nanos time) const {
    const size_t begun = countBefore(m_heads, [&](const BlockHead& head) { return head.start <= time; });
    if (begun == 0)
        return {};
    const size_t block = begun - 1;
    const auto hasBegun = [&](size_t stretch) { return startOf({block, stretch}) <= time; };
    return {block, firstNot(m_heads[block].first + 1, endOfBlock(block), hasBegun) - 1};
}

Ledger::Place Ledger::placeOf(Nanos time, Place from) const {
    const size_t block = gallop(m_heads, from.block + 1, [&](const BlockHead& head) { return head.start <= time; }) - 1;
    const auto hasBegun = [&](size_t stretch) { return startOf({block, stretch}) <= time; };
    return {block, gallop(std::max(from.stretch, m_heads[block].first) + 1, endOfBlock(block), hasBegun) - 1};
}

Nanos Ledger::Reader::computeIn(Span span) {
    const Ledger& ledger = m_ledger;
    if (ledger.m_heads.empty())
        return 0;
    m_at = ledger.placeOf(span.start, m_at);
    Nanos compute = 0;
    for (Place at = m_at; at.stretch < ledger.m_stretches.size() && ledger.startOf(at) < span.end;) {
        if (at.stretch - m_at.stretch == kBlockSize)
            return ledger.budget(span).compute();
        const Place own = std::exchange(at, ledger.next(at));
        compute += isCompute(ledger.partOf(own.stretch)) ? span.overlap({ledger.startOf(own), ledger.startOf(at)}) : 0;
    }
    return compute;
}

Spans Ledger::gapsInCompute(Span span, Nanos shortest) const {
    Spans gaps;
    span = span.clippedTo({m_start, m_end});
    Place at;
    for (Nanos probe = span.start; probe < span.end;) {
        at = placeOf(probe, at);
        Place last = next(at);
        if (!isCompute(partOf(at.stretch))) {
            Place first = at;
            while (startOf(first) > span.start && !isCompute(partOf(first.stretch - 1)))
                first = previous(first);
            while (startOf(last) < span.end && !isCompute(partOf(last.stretch)))
                last = next(last);
            if (const Span gap = Span{startOf(first), startOf(last)}.clippedTo(span); gap.length() >= shortest)
                gaps.push_back(gap);
        }
        probe = std::max(probe + shortest, startOf(last));
    }
    return gaps;
}

Budget Ledger::before(Nanos time, Place last) const {
    if (time >= m_end)
        return m_total;
    const auto lengthOf = [&](size_t i) {
        return Nanos(m_stretches[i + 1] >> kPartBits) - (m_stretches[i] >> kPartBits);
    };
    // From the nearer end of its block.
    const size_t first = m_heads[last.block].first;
    const size_t end = endOfBlock(last.block);
    Budget budget = m_beforeBlock[last.block];
    if (last.stretch - first <= end - last.stretch) {
        for (size_t i = first; i < last.stretch; ++i)
            budget[partOf(i)] += lengthOf(i);
    } else {
        budget = last.block + 1 < m_heads.size() ? m_beforeBlock[last.block + 1] : m_total;
        budget[partOf(end - 1)] -= startOf({last.block + 1, end}) - startOf({last.block, end - 1});
        for (size_t i = last.stretch; i + 1 < end; ++i)
            budget[partOf(i)] -= lengthOf(i);
    }
    budget[partOf(last.stretch)] += time - startOf(last);
    return budget;
}

Budget Ledger::budget(Span span) const {
    Budget budget;
    const Span inside = span.clippedTo({m_start, m_end});
    budget[Part::Unknown] = span.length() - inside.length();
    if (inside.empty())
        return budget;
    const Place first = placeOf(inside.start);
    const Place last = placeOf(inside.end, first);
    // A few stretches are added up sooner than two blocks' running sums are completed.
    constexpr size_t kFew = kBlockSize / 8;
    if (last.stretch - first.stretch < kFew) {
        forEachFrom(first, inside, [&](Span piece, Part part) { budget[part] += piece.length(); });
    } else {
        budget += before(inside.end, last);
        budget -= before(inside.start, first);
    }
    return budget;
}

Budget Ledger::budget(const Spans& spans) const {
    Budget sum;
    for (const Span span : spans)
        sum += budget(span);
    return sum;
}

} // namespace nsx
