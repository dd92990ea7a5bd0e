#include "app/explorer/session.h"

#include "core/base/parallel.h"
#include "core/report/report.h"

namespace nsx {
namespace {

LoadedRun loadRun(const QStringList& paths, const RunOptions& options, const WindowChoice& window, Progress& progress) {
    const RunPtr run = openRun(paths, options, progress);
    LoadedRun loaded;
    parallelRun(
        {[&] { loaded.explanation = explain(run, window); }, [&] { loaded.timeline = buildTimeline(run, progress); }});
    return loaded;
}

} // namespace

Session::Session() {
    for (Job* job : {&m_loading, &m_exporting}) {
        connect(job, &Job::failed, this, &Session::failed);
        connect(job, &Job::runningChanged, this, &Session::busyChanged);
    }
    connect(&m_run, &OpenRun::failed, this, &Session::failed);
    connect(&m_run, &OpenRun::explanationChanged, this, &Session::explanationChanged);
    connect(&m_run, &OpenRun::selectionChanged, this, &Session::selectionChanged);
    connect(&m_run, &OpenRun::highlightChanged, this, &Session::highlightChanged);
}

Request Session::request() const {
    Request request = {.runOptions = m_runOptions, .reportOptions = m_reportOptions};
    if (m_run.isOpen()) {
        request.paths = m_run.run().paths;
        request.window = m_run.explanation()->analysis.choice;
    }
    return request;
}

void Session::open(const Request& request) {
    const auto adopt = [this, request](LoadedRun loaded) {
        m_runOptions = request.runOptions;
        m_reportOptions = request.reportOptions;
        m_run.load(std::move(loaded));
        emit opened();
    };
    if (request.paths.isEmpty()) {
        m_loading.cancel();
        return adopt({});
    }
    m_loading.start(
        [request](Progress& progress) { return loadRun(request.paths, request.runOptions, request.window, progress); },
        adopt);
}

void Session::open(const QStringList& paths) {
    open({.paths = paths, .runOptions = m_runOptions, .reportOptions = m_reportOptions});
}

void Session::close() {
    open(QStringList());
}

void Session::exportReport(const QString& folder) {
    m_exporting.start(
        [explanation = m_run.explanation(), options = m_reportOptions, folder](Progress& progress) {
            progress.begin(Progress::Stage::Writing);
            const OutputFiles files = renderReport(*explanation, options);
            progress.throwIfCancelled();
            writeOutput(folder, files);
            return folder;
        },
        [this](const QString& written) { emit exported(written); });
}

const Progress* Session::progress() const {
    return m_loading.isRunning() ? m_loading.progress() : m_exporting.progress();
}

void Session::cancel() {
    (m_loading.isRunning() ? m_loading : m_exporting).cancel();
}

} // namespace nsx
