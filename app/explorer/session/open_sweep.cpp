#include "app/explorer/session/open_sweep.h"

#include <span>

namespace nsx {

OpenSweep::OpenSweep() {
    connect(&m_reading, &Job::runningChanged, this, &OpenSweep::busyChanged);
    connect(&m_reading, &Job::failed, this, [this](const Error& error) {
        m_runs[doneCount()].fail(error.explanation());
        readNext();
    });
}

void OpenSweep::load(const Request& request, const std::vector<ListedRun>& runs) {
    m_reading.cancel();
    m_request = request;
    m_request.reportOptions.hasHtml = true;
    m_runs = {runs.begin(), runs.end()};
    m_reference.clear();
    readNext();
}

size_t OpenSweep::doneCount() const {
    return size_t(std::count_if(m_runs.begin(), m_runs.end(), [](auto& run) { return !run.summary().isWaiting(); }));
}

void OpenSweep::readNext() {
    if (const size_t next = doneCount(); next < m_runs.size()) {
        m_reading.start(
            [unread = m_runs[next], request = m_request](Progress& progress) {
                SweptRun run = unread;
                run.read(request, progress);
                return run;
            },
            [this, next](SweptRun run) {
                m_runs[next] = std::move(run);
                readNext();
            });
    }
    sumUp();
}

void OpenSweep::cancel() {
    m_reading.cancel();
    for (SweptRun& run : std::span(m_runs).subspan(doneCount()))
        run.fail("The sweep was cancelled before it.");
    sumUp();
}

void OpenSweep::setReference(const QString& name) {
    m_reference = name;
    sumUp();
}

void OpenSweep::sumUp() {
    const auto chosen = std::find_if(m_runs.begin(), m_runs.end(),
                                     [&](const SweptRun& run) { return run.listed().name == m_reference; });
    m_sweep = sweepOf(summariesOf(m_runs), chosen == m_runs.end() ? 0 : size_t(chosen - m_runs.begin()),
                      m_request.window.kind);
    emit changed();
}

} // namespace nsx
