#include "app/explorer/session/session.h"

#include "core/base/parallel.h"
#include "core/import/run_files.h"
#include "core/report/report.h"

#include <QScopedValueRollback>

namespace nsx {
namespace {

LoadedRun loadRun(const QStringList& paths, RunOptions options, const WindowChoice& window, Sketch& sketch,
                  Progress& progress) {
    options.import.sketch = &sketch;
    options.import.needsTimeline = true;
    LoadedRun loaded;
    if (paths.isEmpty())
        return loaded;
    const RunPtr run = openRun(paths, options, progress);
    parallelRun(
        {[&] { loaded.explanation = explain(run, window); }, [&] { loaded.timeline = buildTimeline(run, progress); }});
    return loaded;
}

ComparisonPtr compareIfBoth(const LoadedRun& baseline, const LoadedRun& run) {
    return baseline.explanation && run.explanation ? compare(baseline.explanation, run.explanation) : nullptr;
}

} // namespace

Session::Session() {
    connect(&m_loading, &Job::runningChanged, this, [this] { m_sketch = m_loading.isRunning() ? m_sketch : nullptr; });
    for (Job* job : {&m_loading, &m_comparing, &m_exporting}) {
        connect(job, &Job::failed, this, &Session::failed);
        connect(job, &Job::runningChanged, this, &Session::busyChanged);
    }
    connect(&m_sweep, &OpenSweep::changed, this, &Session::sweepChanged);
    connect(&m_sweep, &OpenSweep::busyChanged, this, &Session::busyChanged);
    connect(&Job::unheard(), &Job::failed, this, &Session::failed);
    watch(m_run);
    watch(m_baseline);
}

void Session::watch(OpenRun& run) {
    connect(&run, &OpenRun::failed, this, &Session::failed);
    connect(&run, &OpenRun::highlightChanged, this, &Session::highlightChanged);
    connect(&run, &OpenRun::selectionChanged, this, [this, &run] {
        if (&run == m_focused)
            emit selectionChanged();
    });
    connect(&run, &OpenRun::explanationChanged, this, [this, &run] {
        if (m_comparison && !m_isAdopting)
            recompare();
        if (&run == m_focused)
            emit explanationChanged();
    });
}

void Session::focus(OpenRun& run) {
    if (!run.isOpen() || std::exchange(m_focused, &run) == &run)
        return;
    emit explanationChanged();
    emit selectionChanged();
    emit highlightChanged();
}

Request Session::request() const {
    Request request = {.runOptions = m_runOptions, .reportOptions = m_reportOptions};
    if (m_run.isOpen()) {
        request.paths = m_run.run().paths;
        request.window = m_run.explanation()->analysis.choice;
    }
    if (m_baseline.isOpen()) {
        request.baselinePaths = m_baseline.run().paths;
        request.baselineChoice = m_baseline.explanation()->analysis.choice;
    }
    return request;
}

QString Session::title() const {
    if (m_run.isOpen())
        return (m_comparison ? m_baseline.run().title + "_vs_" : QString()) + m_run.run().title;
    return m_sweep.request().paths.size() == 1 ? printable(titleOf(m_sweep.request().paths)) : "sweep";
}

QStringList Session::inputFiles() const {
    return inputsOf(m_sweep.runs()) +
           (m_run.isOpen() ? inputsOf(*m_run.explanation(), m_comparison.get(), m_reportOptions) : QStringList());
}

template <typename Work, typename Done>
void Session::startLoading(Work work, Done done) {
    m_sketch = std::make_shared<Sketch>();
    m_loading.start([work = std::move(work), sketch = m_sketch](Progress& progress) { return work(*sketch, progress); },
                    std::move(done));
}

std::vector<Mark> Session::marksOf(const LoadedRun& loaded) const {
    for (const OpenRun* open : {&m_run, &m_baseline}) {
        if (open->timeline() == loaded.timeline)
            return open->marks();
    }
    return {};
}

void Session::adopt(Loaded loaded) {
    m_comparing.cancel();
    {
        const QScopedValueRollback adopting(m_isAdopting, true);
        m_link.setOn(false);
        Job::release(std::exchange(m_comparison, std::move(loaded.comparison)));
        m_focused = &m_run;
        m_showsComparison = true;
        std::vector<Mark> baselineMarks = marksOf(loaded.baseline);
        std::vector<Mark> runMarks = marksOf(loaded.run);
        m_baseline.load(std::move(loaded.baseline), true);
        m_run.load(std::move(loaded.run), m_comparison != nullptr);
        m_baseline.setMarks(std::move(baselineMarks));
        m_run.setMarks(std::move(runMarks));
    }
    m_link.setOn(m_comparison != nullptr);
    if (m_comparison)
        m_link.align(medianSteps(*m_comparison));
    setSearch({m_search.by});
    emit comparisonChanged();
    emit opened();
}

void Session::open(const Request& request, const std::function<void()>& then) {
    const auto done = [this, request, then](Loaded loaded) {
        m_runOptions = request.runOptions;
        m_reportOptions = request.reportOptions;
        adopt(std::move(loaded));
        if (then)
            then();
    };
    m_lastRequest = request;
    if (request.paths.isEmpty()) {
        m_loading.cancel();
        return done({});
    }
    if (request.isSweep) {
        return startLoading([request](Sketch&, Progress& progress) { return listSweep(request, progress); },
                            [this, request, done](const std::vector<ListedRun>& runs) {
                                m_sweep.load(request, runs);
                                done({});
                            });
    }
    startLoading(
        [request](Sketch& sketch, Progress& progress) {
            Loaded loaded = {
                loadRun(request.paths, request.optionsFor(request.window), request.window, sketch, progress),
                loadRun(request.baselinePaths, request.baselineOptions(), request.baselineWindow(), sketch, progress)};
            loaded.comparison = compareIfBoth(loaded.baseline, loaded.run);
            return loaded;
        },
        done);
}

Request Session::requestFor(const QStringList& paths) const {
    Request request = {.paths = paths, .runOptions = m_runOptions, .reportOptions = m_reportOptions};
    if (m_run.isOpen() || m_sweep.isOpen()) {
        request.runOptions.model = {};
        request.reportOptions.whatIfs.clear();
    }
    return request;
}

void Session::openSweep(const QStringList& paths) {
    Request request = requestFor(paths);
    request.isSweep = true;
    open(request);
}

void Session::openIfSweep(const QString& folder, const std::function<void()>& otherwise) {
    startLoading([folder](Sketch&, Progress& progress) { return isFolderOfRuns(folder, progress); },
                 [this, folder, otherwise](bool isSweep) { isSweep ? openSweep({folder}) : otherwise(); });
}

void Session::openFromSweep(const std::vector<size_t>& rows) {
    for (const size_t row : rows) {
        if (const ListedRun& run = m_sweep.runs()[row].listed(); run.isReport) {
            emit failed(Error(run.paths.front(), Message::tr("Only the report of this run is here, and no trace."),
                              Message::tr("Open its trace to see its timeline, or to compare it.")));
            return;
        }
    }
    const bool isLastBaseline = rows.back() == m_sweep.sweep().reference;
    Request request = m_sweep.request();
    request.isSweep = false;
    request.paths = m_sweep.runs()[isLastBaseline ? rows.front() : rows.back()].listed().paths;
    if (rows.size() > 1)
        request.baselinePaths = m_sweep.runs()[isLastBaseline ? rows.back() : rows.front()].listed().paths;
    open(request);
}

void Session::close() {
    const Request request = requestFor({});
    if (!m_run.isOpen())
        m_sweep.load({}, {});
    open(request);
}

void Session::compareWith(const QStringList& paths) {
    m_lastRequest = {.paths = paths,
                     .baselinePaths = (m_baseline.isOpen() ? m_baseline : m_run).run().paths,
                     .runOptions = m_runOptions,
                     .reportOptions = m_reportOptions,
                     .baselineChoice = (m_baseline.isOpen() ? m_baseline : m_run).explanation()->analysis.choice};
    startLoading(
        [paths, options = m_runOptions,
         baseline = (m_baseline.isOpen() ? m_baseline : m_run).loaded()](Sketch& sketch, Progress& progress) {
            const LoadedRun run = loadRun(paths, options, {}, sketch, progress);
            return Loaded{run, baseline, compareIfBoth(baseline, run)};
        },
        [this](Loaded loaded) { adopt(std::move(loaded)); });
}

void Session::swap() {
    startLoading(
        [run = m_baseline.loaded(), baseline = m_run.loaded()](Sketch&, Progress&) {
            return Loaded{run, baseline, compareIfBoth(baseline, run)};
        },
        [this](Loaded loaded) { adopt(std::move(loaded)); });
}

void Session::closeComparison() {
    m_loading.cancel();
    adopt({m_focused->loaded()});
}

void Session::setClass(std::optional<StepClass> kind) {
    for (OpenRun* run : {&m_run, &m_baseline}) {
        if (run->isOpen())
            run->setWindow(run->explanation()->analysis.choice.ofClass(kind));
    }
}

void Session::recompare() {
    m_comparing.start(
        [baseline = m_baseline.loaded(), run = m_run.loaded()](Progress&) { return compareIfBoth(baseline, run); },
        [this](ComparisonPtr comparison) {
            const auto classesOf = [](const Comparison& c) {
                return std::pair(c.baseline->analysis.choice.kind, c.candidate->analysis.choice.kind);
            };
            const bool isNewClass = classesOf(*comparison) != classesOf(*m_comparison);
            m_comparison = std::move(comparison);
            if (isNewClass)
                m_link.align(medianSteps(*m_comparison));
            emit comparisonChanged();
        });
}

void Session::showComparison(bool isShown) {
    if (std::exchange(m_showsComparison, isShown) != isShown)
        emit comparisonChanged();
}

void Session::setLinked(bool isLinked) {
    m_link.setOn(isLinked && m_comparison);
    m_link.follow(*m_focused);
    emit comparisonChanged();
}

void Session::alignAtMedianSteps() {
    pointAt(medianSteps(*m_comparison));
}

void Session::alignAtLayers() {
    if (const std::optional<Alignment> layers = sameLayers(*m_comparison))
        pointAt(*layers);
}

void Session::pointAt(const Alignment& spans) {
    m_link.align(spans);
    m_baseline.pointAt(spans.baseline);
    m_run.pointAt(spans.candidate);
}

void Session::light(const EventFilter& filter) {
    m_focused->light(filter);
    if (m_comparison)
        otherThan(*m_focused).light(showsComparison() && !filter.isByStack() ? filter : EventFilter());
}

void Session::goTo(const EventFilter& filter) {
    if (!showsComparison())
        return m_focused->goTo(filter);
    pointAt(alignmentFor(*m_comparison, filter));
    light(filter);
}

void Session::seek(OpenRun& run, const EventFilter& filter) {
    if (!showsComparison())
        return run.goTo(filter);
    focus(run);
    goTo(filter);
    run.light(filter, true, [&run] { run.revealLit(); });
}

void Session::setSearch(const EventFilter& search) {
    if (std::exchange(m_search, search) != search)
        emit searchChanged();
}

void Session::loadPhaseMap(const QString& path) {
    try {
        m_reportOptions.loadPhaseMap(path);
        emit optionsChanged();
    } catch (const Error& error) {
        emit failed(error);
    }
}

void Session::setScenarios(const QStringList& scenarios) {
    m_reportOptions.whatIfs = scenarios;
    emit optionsChanged();
}

void Session::exportSweep(const QString& folder, const QStringList& inputs) {
    m_exporting.start(
        [runs = m_sweep.runs(), sweep = m_sweep.sweep(), folder, inputs](Progress& progress) {
            progress.begin(Progress::Stage::Writing, int64_t(runs.size()));
            MovedFiles moves;
            const auto note = [&moves](const MovedFiles& more) { moves.insert(moves.end(), more.begin(), more.end()); };
            for (const SweptRun& run : runs) {
                note(run.writeReport(folder, runs));
                progress.advance(1);
            }
            note(writeSweep(folder, sweep, true, inputs));
            return moves;
        },
        [this, folder](const MovedFiles& moves) { emit exported(folder, moves); });
}

void Session::exportReport(const QString& folder, const QStringList& otherInputs) {
    if (showsSweep())
        return exportSweep(folder, inputFiles() + otherInputs);
    ReportOptions options = m_reportOptions;
    options.hasHtml = true;
    m_exporting.start(
        [run = m_run.loaded(), baseline = m_baseline.loaded(), options, folder,
         inputs = inputFiles() + otherInputs](Progress& progress) {
            progress.begin(Progress::Stage::Writing);
            const OutputFiles files = renderReport(*run.explanation, compareIfBoth(baseline, run).get(), options);
            progress.throwIfCancelled();
            return writeOutput(folder, files, inputs);
        },
        [this, folder](const MovedFiles& moves) { emit exported(folder, moves); });
}

const Progress* Session::progress() const {
    return m_loading.isRunning()     ? m_loading.progress()
           : m_exporting.isRunning() ? m_exporting.progress()
                                     : m_sweep.progress();
}

void Session::cancel() {
    if (progress() == m_sweep.progress())
        m_sweep.cancel();
    else
        (m_loading.isRunning() ? m_loading : m_exporting).cancel();
}

} // namespace nsx
