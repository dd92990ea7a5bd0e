#include "app/explorer/job.h"

#include <QtConcurrentRun>

namespace nsx {
namespace {

int runningJobs = 0;

/// With more threads than cores, so that a short job never waits for a long one.
QThreadPool* pool() {
    static QThreadPool instance;
    instance.setMaxThreadCount(16);
    return &instance;
}

} // namespace

Job::~Job() {
    blockSignals(true);
    cancel();
    for (QFuture<void>& future : m_futures)
        future.waitForFinished();
}

bool Job::isAnyRunning() {
    return runningJobs > 0;
}

void Job::release(std::shared_ptr<const void> data) {
    if (data)
        pool()->start([data = std::move(data)]() mutable { data.reset(); });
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

void Job::launch(std::function<Delivery(Progress&)> work) {
    const auto progress = std::make_shared<Progress>();
    setProgress(progress);
    m_futures.removeIf([](const QFuture<void>& future) { return future.isFinished(); });
    m_futures << QtConcurrent::run(pool(), [this, progress, work = std::move(work)] {
        Delivery deliver;
        try {
            progress->throwIfCancelled();
            deliver = work(*progress);
        } catch (const Cancelled&) {
            return;
        } catch (const Error& error) {
            deliver = [this, error] { emit failed(error); };
        } catch (const std::bad_alloc&) {
            deliver = [this] {
                emit failed(Error(tr("Out of memory"), tr("There is not enough memory for this run."),
                                  tr("Close other programs, or use a larger machine.")));
            };
        }
        const auto onOurThread = [this, progress, deliver] {
            if (progress != m_progress)
                return;
            setProgress(nullptr);
            deliver();
        };
        if (!progress->isCancelled())
            QMetaObject::invokeMethod(this, onOurThread, Qt::QueuedConnection);
    });
}

} // namespace nsx
