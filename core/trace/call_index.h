#pragma once

#include "core/trace/trace.h"

namespace nsx {

/// A process's calls by correlation id. Ids count up on each thread and operations run in about that order, so a sorted
/// list is nearly free to build, and the next answer lies just after the last.
class CallIndex {
public:
    struct Place {
        Index id = kNone;
        EventId call = kNone;
        ThreadId thread;
    };

    /// The calls must be sorted. It takes their ids, and leaves each `Calls::range` to be filled.
    CallIndex(const Process& process, std::vector<Thread>& threads);

    /// Of a thread's two calls with one id, the outer one: a driver call inside a runtime call can share its id.
    Q_ALWAYS_INLINE Place find(Index id) {
        if (id == kNone)
            return {};
        m_lastOfBusiest =
            seekFrom(m_lastOfBusiest, m_busiestIds.size(), [&](size_t i) { return m_busiestIds[i] < id; });
        if (m_lastOfBusiest < m_busiestIds.size() && m_busiestIds[m_lastOfBusiest] == id)
            return {id, EventId(m_lastOfBusiest), m_busiest};
        m_lastOfOthers = seekFrom(m_lastOfOthers, m_others.size(), [&](size_t i) { return m_others[i].id < id; });
        return m_lastOfOthers < m_others.size() && m_others[m_lastOfOthers].id == id ? m_others[m_lastOfOthers]
                                                                                     : Place();
    }

private:
    void listOthers(const Process& process, const std::vector<Thread>& threads);

    /// One thread makes nearly all calls. Where its ids ascend, they are searched as they are.
    ThreadId m_busiest;
    Column<EventId> m_busiestIds;
    Column<Place> m_others;
    size_t m_lastOfBusiest = 0;
    size_t m_lastOfOthers = 0;
};

} // namespace nsx
