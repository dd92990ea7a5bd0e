#include "core/base/parallel.h"

#include "core/base/platform.h"

#include <QThread>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

namespace nsx {
namespace {

std::atomic<int> chosenThreadCount = 0;

/// Not QThreadPool: ThreadSanitizer cannot see the locks of a Qt that was built without it, and would take every
/// hand-over for a race.
class Helpers {
public:
    ~Helpers() {
        {
            const std::lock_guard lock(m_mutex);
            m_isStopping = true;
        }
        m_wake.notify_all();
        for (std::thread& thread : m_threads)
            thread.join();
    }

    void start(std::function<void()> task, size_t mostThreads) {
        const std::lock_guard lock(m_mutex);
        m_tasks.push_back(std::move(task));
        try {
            if (m_threads.size() < mostThreads)
                m_threads.emplace_back([this] { serve(); });
        } catch (const std::system_error&) {
            // Under a memory or process limit there may be no more threads. The caller then does the work.
        }
        m_wake.notify_one();
    }

private:
    void serve() {
        std::unique_lock lock(m_mutex);
        for (;;) {
            m_wake.wait(lock, [this] { return m_isStopping || !m_tasks.empty(); });
            if (m_isStopping)
                return;
            const std::function<void()> task = std::move(m_tasks.front());
            m_tasks.pop_front();
            lock.unlock();
            task();
            lock.lock();
        }
    }

    std::mutex m_mutex;
    std::condition_variable m_wake;
    std::deque<std::function<void()>> m_tasks;
    std::vector<std::thread> m_threads;
    bool m_isStopping = false;
};

Helpers& pool() {
    static Helpers instance;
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

void runOn(size_t threads, size_t count, const std::function<void(size_t)>& work) {
    const auto batch = std::make_shared<Batch>();
    batch->work = &work;
    batch->count = count;
    for (size_t helper = 1; helper < std::min(count, threads); ++helper)
        pool().start([batch] { batch->drain(); }, threads);
    batch->drain();

    std::unique_lock lock(batch->mutex);
    batch->idle.wait(lock, [&] { return batch->running == 0; });
    if (batch->failure)
        std::rethrow_exception(std::exchange(batch->failure, nullptr));
}

} // namespace

int threadCount() {
    static const int cores = QThread::idealThreadCount();
    static const int most = platform::mostThreads();
    return std::min(most, chosenThreadCount > 0 ? chosenThreadCount.load() : cores);
}

void setThreadCount(int count) {
    chosenThreadCount = std::clamp(count, 1, 256);
}

void parallelFor(size_t count, const std::function<void(size_t)>& work) {
    runOn(size_t(threadCount()), count, work);
}

void parallelWait(size_t count, const std::function<void(size_t)>& work) {
    constexpr int kWaiters = 8;
    runOn(size_t(std::min(kWaiters, platform::mostThreads())), count, work);
}

} // namespace nsx
