#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace nsx {

int threadCount();
/// Results never depend on it. The default is the number of cores. A tight `ulimit -v` lowers either.
void setThreadCount(int count);

/// Calls `work(0)` to `work(count - 1)` on all cores, and returns when all have finished. The caller works too, so
/// calls may nest, which with QtConcurrent's maps can exhaust the pool. Rethrows the lowest index's exception.
void parallelFor(size_t count, const std::function<void(size_t)>& work);

/// The same on more threads than cores, for work that mostly waits for a disk.
void parallelWait(size_t count, const std::function<void(size_t)>& work);

/// For work so small that handing out each index alone would cost more than doing it.
template <typename Work>
void parallelForMany(size_t count, const Work& work) {
    constexpr size_t kChunk = 4096;
    parallelFor((count + kChunk - 1) / kChunk, [&](size_t chunk) {
        for (size_t i = chunk * kChunk; i < std::min(count, (chunk + 1) * kChunk); ++i)
            work(i);
    });
}

inline void parallelRun(const std::vector<std::function<void()>>& tasks) {
    parallelFor(tasks.size(), [&](size_t i) { tasks[i](); });
}

template <typename Work>
auto parallelMap(size_t count, const Work& work) {
    std::vector<decltype(work(size_t()))> results(count);
    parallelFor(count, [&](size_t i) { results[i] = work(i); });
    return results;
}

} // namespace nsx
