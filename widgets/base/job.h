#pragma once

#include "core/base/progress.h"

#include <QObject>

#include <future>

namespace nsx {

/// One kind of background work, of which only the latest request counts: starting anew cancels what was running, and
/// drops its result.
class Job : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;
    /// Cancels the work and waits for it to stop.
    ~Job() override;

    /// Runs `work(progress)` on another thread, then `done(result)` on this one.
    template <typename Work, typename Done>
    void start(Work work, Done done) {
        launch([work = std::move(work), done = std::move(done)](Progress& progress) -> Delivery {
            return [done, result = std::make_shared<decltype(work(progress))>(work(progress))] {
                done(std::move(*result));
            };
        });
    }
    void cancel();
    bool isRunning() const { return m_progress != nullptr; }
    /// Null unless it is running.
    const Progress* progress() const { return m_progress.get(); }

    /// Whether any job at all has yet to deliver.
    static bool isAnyRunning();
    /// Frees `data` on another thread, if this was its last owner: a large run takes longer than a frame to free.
    static void release(std::shared_ptr<const void> data);

    /// A job that never runs. It signals the failures of those to whose `failed` nobody listens.
    static Job& unheard();

signals:
    void runningChanged();
    void failed(const nsx::Error& error);

private:
    using Delivery = std::function<void()>;
    void launch(std::function<Delivery(Progress&)> work);
    void setProgress(std::shared_ptr<Progress> progress);
    Delivery perform(const std::function<Delivery(Progress&)>& work, Progress& progress);
    void fail(const Error& error);
    Q_INVOKABLE void deliver();

    /// That of the latest request, whose identity also tells stale results from the current one.
    std::shared_ptr<Progress> m_progress;
    /// A thread each, so that a short job never waits for a long one. Results are handed over under the standard
    /// library's locks, which ThreadSanitizer can see, unlike Qt's.
    std::vector<std::future<void>> m_threads;
    std::mutex m_mutex;
    std::vector<std::pair<std::shared_ptr<Progress>, Delivery>> m_finished;
};

} // namespace nsx
