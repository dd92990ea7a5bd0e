#include "core/base/parallel.h"

#include <QThreadPool>

#include <condition_variable>
#include <mutex>

namespace nsx {
namespace {

QThreadPool& pool() {
    static QThreadPool instance;
    return instance;
}

/// Outlives the call where a helper starts late, and then finds nothing left to do.
struct Batch {
    const std::function<void(size_t)>* work = nullptr;
    size_t count = 0;
    size_t next = 0;
    size_t running = 0;
    size_t failedAt = 0;
    std::exception_ptr failure;
    std::mutex mutex;
    std::condition_variable idle;

    void drain() {
        std::unique_lock lock(mutex);
        while (next < count) {
            const size_t index = next++;
            ++running;
            lock.unlock();
            std::exception_ptr thrown;
            try {
                (*work)(index);
            } catch (...) {
                thrown = std::current_exception();
            }
            lock.lock();
            if (thrown && (!failure || index < failedAt)) {
                failure = thrown;
                failedAt = index;
                next = count;
            }
            if (--running == 0)
                idle.notify_all();
        }
    }
};

} // namespace

int threadCount() {
    return pool().maxThreadCount();
}

void setThreadCount(int count) {
    pool().setMaxThreadCount(std::max(1, count));
}

void parallelFor(size_t count, const std::function<void(size_t)>& work) {
    const auto batch = std::make_shared<Batch>();
    batch->work = &work;
    batch->count = count;
    const size_t workers = std::min(count, size_t(threadCount()));
    for (size_t helper = 1; helper < workers; ++helper)
        pool().start([batch] { batch->drain(); });
    batch->drain();

    std::unique_lock lock(batch->mutex);
    batch->idle.wait(lock, [&] { return batch->running == 0; });
    if (batch->failure)
        std::rethrow_exception(std::exchange(batch->failure, nullptr));
}

} // namespace nsx
