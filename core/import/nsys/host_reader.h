#pragma once

#include "core/base/containers/groups.h"
#include "core/import/nsys/callchain_reader.h"
#include "core/trace/sketch.h"

namespace nsx {

/// Threads as they are read, by globalTid: unsorted, and not yet linked.
class RawThreads {
public:
    explicit RawThreads(const ReadContext& context) : m_context(context) {}

    Q_ALWAYS_INLINE Thread& operator[](int64_t globalTid) {
        return m_last && globalTid == m_lastId ? *m_last : lookUp(globalTid);
    }
    bool has(int64_t globalTid) const { return m_threads.find(uint64_t(globalTid)) != nullptr; }
    auto begin() { return m_threads.begin(); }
    auto end() { return m_threads.end(); }

private:
    Thread& lookUp(int64_t globalTid);

    const ReadContext& m_context;
    Groups<Thread> m_threads;
    Thread* m_last = nullptr;
    int64_t m_lastId = 0;
};

/// The calls that have a backtrace.
struct CallChains {
    ChainUses ofCuda;
    ChainUses ofOs;
};

/// Fills each thread's `calls`, `libraryCalls` and `osCalls`, and the profiler's notes on them.
CallChains readCalls(ReadContext& context, RawThreads& threads, Sketch* sketch);

/// By process: which stream and event each wait and each recording of an event is about.
Groups<std::vector<StreamUse>> readStreamUses(const ReadContext& context);

} // namespace nsx
