#include "core/analysis/budget/ledger.h"

#include "core/base/search.h"

#include <span>

namespace nsx {

size_t Ledger::stretchAt(Nanos time) const {
    const size_t begun = countBefore(m_blockStarts, [&](Nanos start) { return start <= time; });
    if (begun == 0)
        return 0;
    const size_t first = (begun - 1) * kBlock;
    const std::span block(m_stretches.begin() + first, std::min(kBlock, m_stretches.size() - first));
    return first + countBefore(block, [&](uint64_t stretch) { return endOfStretch(stretch) <= time; });
}

Nanos Ledger::Reader::computeIn(Span span) {
    const size_t count = m_ledger.m_stretches.size();
    m_at = gallop(m_ledger.m_stretches, m_at,
                  [&](uint64_t stretch) { return m_ledger.endOfStretch(stretch) <= span.start; });
    Nanos compute = 0;
    for (size_t i = m_at; i < count && m_ledger.startOf(i) < span.end; ++i) {
        if (i - m_at == kBlock)
            return m_ledger.budget(span).compute();
        compute += isCompute(m_ledger.partOf(i)) ? span.overlap({m_ledger.startOf(i), m_ledger.endOf(i)}) : 0;
    }
    return compute;
}

Budget Ledger::before(Nanos time) const {
    const size_t last = stretchAt(time);
    if (last == m_stretches.size())
        return m_total;
    // From the nearer end of its block.
    const size_t block = (last + kBlock / 2) / kBlock;
    const size_t edge = std::min(block * kBlock, m_stretches.size());
    Budget budget = block < m_beforeBlock.size() ? m_beforeBlock[block] : m_total;
    for (size_t i = edge; i < last; ++i)
        budget[partOf(i)] += endOf(i) - startOf(i);
    for (size_t i = last; i < edge; ++i)
        budget[partOf(i)] -= endOf(i) - startOf(i);
    budget[partOf(last)] += time - startOf(last);
    return budget;
}

Budget Ledger::budget(Span span) const {
    Budget budget;
    const Span inside = span.clippedTo({m_start, m_end});
    if (!inside.empty()) {
        budget = before(inside.end);
        budget -= before(inside.start);
    }
    budget[Part::Unknown] += span.length() - inside.length();
    return budget;
}

Budget Ledger::budget(const Spans& spans) const {
    Budget sum;
    for (const Span span : spans)
        sum += budget(span);
    return sum;
}

} // namespace nsx
