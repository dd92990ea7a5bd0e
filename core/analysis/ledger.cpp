#include "core/analysis/ledger.h"

#include "core/base/search.h"

namespace nsx {

size_t Ledger::stretchAt(Nanos time) const {
    return bisect(0, m_stretches.size(), [&](size_t i) { return endOf(i) <= time; });
}

Budget Ledger::before(Nanos time) const {
    const size_t last = stretchAt(time);
    if (last == m_stretches.size())
        return m_total;
    Budget budget = m_beforeBlock[last / kBlock];
    for (size_t i = last / kBlock * kBlock; i < last; ++i)
        budget[partOf(i)] += endOf(i) - startOf(i);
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
