#pragma once

#include <functional>
#include <vector>

namespace nsx {

int threadCount();
/// Results never depend on it. The default is the number of cores.
void setThreadCount(int count);

/// Calls `work(0)` to `work(count - 1)` on all cores, and returns when all have finished. The caller works too, so
/// calls may nest, which with QtConcurrent's maps can exhaust the pool. Rethrows the lowest index's exception.
void parallelFor(size_t count, const std::function<void(size_t)>& work);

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
