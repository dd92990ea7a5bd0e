#pragma once

#include "core/base/groups.h"
#include "core/import/nsys/callchain_reader.h"

namespace nsx {

/// Threads as they are read, by globalTid: unsorted, and not yet linked.
class RawThreads {
public:
    explicit RawThreads(const ReadContext& context) : m_context(context) {}

    Thread& operator[](int64_t globalTid) {
        Thread& thread = m_threads[globalTid == kNull ? 0 : uint64_t(globalTid)];
        if (m_threads.size() > limits::kThreads) [[unlikely]]
            limits::requireAtMost(m_context.file.path(), m_threads.size(), limits::kThreads, Message::tr("threads"));
        return thread;
    }
    bool has(int64_t globalTid) const { return m_threads.find(uint64_t(globalTid)) != nullptr; }
    auto begin() { return m_threads.begin(); }
    auto end() { return m_threads.end(); }

private:
    const ReadContext& m_context;
    Groups<Thread> m_threads;
};

/// The calls that have a backtrace.
struct CallChains {
    ChainUses ofCuda;
    ChainUses ofOs;
};

/// Fills each thread's `calls`, `libraryCalls` and `osCalls`, and the profiler's notes on them.
CallChains readCalls(ReadContext& context, RawThreads& threads);

/// By process: which stream and event each wait and each recording of an event is about.
Groups<std::vector<StreamUse>> readStreamUses(const ReadContext& context);

} // namespace nsx
