#include "widgets/base/job.h"

#include <QMetaMethod>

namespace nsx {
namespace {

int runningJobs = 0;

} // namespace

Job::~Job() {
    blockSignals(true);
    cancel();
    m_threads.clear();
}

bool Job::isAnyRunning() {
    return runningJobs > 0;
}

void Job::release(std::shared_ptr<const void> data) {
    // Each waits for the one before it, and the last is waited for at exit.
    static std::future<void> latest;
    if (!data)
        return;
    latest = std::async(std::launch::async, [data = std::move(data), previous = std::move(latest)]() mutable {
        data.reset();
        previous = {};
    });
}

void Job::setProgress(std::shared_ptr<Progress> progress) {
    const int change = int(progress != nullptr) - int(isRunning());
    if (m_progress)
        m_progress->cancel();
    m_progress = std::move(progress);
    runningJobs += change;
    if (change != 0)
        emit runningChanged();
}

void Job::cancel() {
    setProgress(nullptr);
}

Job::Delivery Job::perform(const std::function<Delivery(Progress&)>& work, Progress& progress) {
    try {
        progress.throwIfCancelled();
        return work(progress);
    } catch (const Cancelled&) {
        return [] {};
    } catch (const Error& error) {
        return [this, error] { fail(error); };
    } catch (const std::bad_alloc&) {
        return [this] { fail(outOfMemory(tr("Out of memory"))); };
    } catch (const std::exception& fault) {
        return [this, error = unexpectedFault(fault.what())] { fail(error); };
    } catch (...) {
        return [this] { fail(unexpectedFault("unknown exception")); };
    }
}

Job& Job::unheard() {
    static Job job;
    return job;
}

void Job::fail(const Error& error) {
    emit(isSignalConnected(QMetaMethod::fromSignal(&Job::failed)) ? *this : unheard()).failed(error);
}

void Job::launch(std::function<Delivery(Progress&)> work) {
    const auto progress = std::make_shared<Progress>();
    std::erase_if(m_threads, [](const std::future<void>& thread) {
        return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    auto run = [this, progress, work = std::move(work)]() mutable {
        // Taken out of the closure, which would keep a closed run in memory until the next job.
        Delivery delivery = perform(std::exchange(work, {}), *progress);
        if (progress->isCancelled())
            return;
        const std::lock_guard lock(m_mutex);
        m_finished.emplace_back(progress, std::move(delivery));
        QMetaObject::invokeMethod(this, "deliver", Qt::QueuedConnection);
    };
    try {
        m_threads.push_back(std::async(std::launch::async, std::move(run)));
        setProgress(progress);
    } catch (const std::system_error& noThread) {
        cancel();
        fail(unexpectedFault(noThread.what()));
    }
}

void Job::deliver() {
    std::unique_lock lock(m_mutex);
    const auto finished = std::exchange(m_finished, {});
    lock.unlock();
    for (const auto& [progress, delivery] : finished) {
        if (progress != m_progress)
            continue;
        setProgress(nullptr);
        delivery();
    }
}

} // namespace nsx
