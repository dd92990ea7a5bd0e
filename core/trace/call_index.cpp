#include "core/trace/call_index.h"

namespace nsx {

CallIndex::CallIndex(const Process& process, std::vector<Thread>& threads) {
    const auto hasFewer = [&](ThreadId a, ThreadId b) { return threads[a].calls.size() < threads[b].calls.size(); };
    if (process.threads.empty())
        return;
    m_busiest = *std::max_element(process.threads.begin(), process.threads.end(), hasFewer);
    Calls& calls = threads[m_busiest].calls;
    if (std::is_sorted(calls.range.begin(), calls.range.end()))
        m_busiestIds = std::move(calls.range);
    listOthers(process, threads);
    calls.range.resize(calls.size());
}

void CallIndex::listOthers(const Process& process, const std::vector<Thread>& threads) {
    constexpr size_t kMostMerges = 8;
    const auto byId = [](const Place& a, const Place& b) { return a.id < b.id; };
    std::vector<size_t> runStarts;
    for (const ThreadId thread : process.threads) {
        const Column<EventId>& ids = threads[thread].calls.range;
        for (EventId call; call < ids.size(); ++call) {
            if (ids[call] == kNone)
                continue;
            if (!m_others.empty() && ids[call] < m_others.back().id && runStarts.size() <= kMostMerges)
                runStarts.push_back(m_others.size());
            m_others.append({ids[call], call, thread});
        }
    }
    // Stable, so that the outer call comes first.
    if (runStarts.size() > kMostMerges) {
        std::stable_sort(m_others.begin(), m_others.end(), byId);
        return;
    }
    runStarts.push_back(m_others.size());
    for (size_t run = 1; run < runStarts.size(); ++run)
        std::inplace_merge(m_others.begin(), m_others.begin() + runStarts[run - 1], m_others.begin() + runStarts[run],
                           byId);
}

} // namespace nsx
