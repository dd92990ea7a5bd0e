// nsys-llm-bench TRACE: how long the command's and the window's work takes, beside SQLite's own scan, as JSON.

#include "app/explorer/main_window.h"
#include "app/explorer/tabs/run_tabs.h"
#include "app/explorer/tabs/what_if_tab.h"
#include "core/analysis/replay/replay.h"
#include "core/analysis/replay/scaling.h"
#include "core/base/json.h"
#include "core/base/parallel.h"
#include "core/base/platform.h"
#include "core/import/byte_stream.h"
#include "core/report/formats/table_files.h"
#include "core/report/report.h"
#include "widgets/base/theme.h"
#include "widgets/tables/table_view.h"
#include "widgets/timeline/sketch_view.h"
#include "widgets/views/step_pair_view.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QFileInfo>
#include <QSlider>
#include <QSqlDatabase>
#include <QSqlQuery>
#include <QTemporaryDir>
#include <QThread>
#include <QUrl>

#include <random>

using namespace nsx;

namespace {

template <typename Work>
double millisecondsOf(const Work& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e6;
}

/// The least that reading the export through SQLite could cost: one pass over the columns that we use.
double sqliteScanTime(const QString& path) {
    QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE");
    database.setConnectOptions("QSQLITE_OPEN_READONLY;QSQLITE_OPEN_URI");
    database.setDatabaseName(QUrl::fromLocalFile(path).toString(QUrl::FullyEncoded) + "?immutable=1");
    database.open();
    return millisecondsOf([] {
        QSqlQuery query;
        query.exec("select max(start), max(end), max(deviceId), max(streamId), max(correlationId), max(globalPid), "
                   "max(demangledName) from CUPTI_ACTIVITY_KIND_KERNEL");
        query.exec("select max(start), max(end), max(globalTid), max(correlationId), max(nameId) from "
                   "CUPTI_ACTIVITY_KIND_RUNTIME");
        query.exec("select max(start), max(end), max(globalTid), max(text) from NVTX_EVENTS");
    });
}

qint64 unpackedSize(const QString& path) {
    ByteStream stream(path, path);
    for (std::vector<char> chunk(1 << 20); stream.read(chunk.data(), chunk.size()) > 0;)
        continue;
    return stream.produced();
}

void measureCommand(const QString& path, Json& results) {
    Progress progress;
    RunPtr run;
    ExplanationPtr explanation;
    const QTemporaryDir folder;
    const double load = millisecondsOf([&] { run = openRun({path}, {}, progress); });
    const double report = millisecondsOf([&] {
        ReportBasis basis = prepareReport(run, {}, {});
        explanation = basis.explanation;
        writeOutput(folder.path(), renderReport(*explanation, nullptr, {}, std::move(basis.ofCapture)), {});
    });
    results.update({{"threads", threadCount()},
                    {"load_ms", load},
                    {"report_ms", report},
                    {"command_ms", load + report},
                    {"command_peak_mib", platform::peakMemory() >> 20}});
    results["analysis_ms"] = millisecondsOf([&] { explain(run, {}); });
    results["structure_ms"] = millisecondsOf([&] {
        parallelMap(run->trace.rankCount, [&](size_t rank) { return findLayers(*run, RankId(rank)); });
        if (const std::vector<ClassStats>& classes = explanation->analysis.classes; !classes.empty())
            describeModel(*run, classes.front());
    });
    results["replay_ms"] = millisecondsOf([&] {
        const Analysis& steps = explanation->analysis;
        replayOf(steps);
        for (const Finding& finding : explanation->findings)
            predict(steps, finding.fix.edits, finding.fix.kind);
        for (const Opportunity& opportunity : explanation->opportunities)
            predict(steps, opportunity.fix.edits, opportunity.fix.kind);
        predict(steps, {{Edit::Untraced}});
        planOf(steps, explanation->findings, explanation->opportunities);
        scalingOf(steps);
    });
    if (const QString database = run->trace.files.empty() ? QString() : run->trace.files.front().readPath;
        !database.isEmpty())
        results["sqlite_scan_ms"] = sqliteScanTime(database);
    else if (QFileInfo(path).isFile())
        results["load_mb_per_s"] = double(unpackedSize(path)) / 1e3 / load;
}

/// Drives a real window, and keeps the longest time for which its thread did not answer.
class WindowBench {
public:
    WindowBench() {
        m_window.resize(1920, 1080);
        m_window.show();
        QApplication::processEvents();
    }

    void measure(const QString& path, Json& results) {
        const auto isOpen = [&] { return m_session.run().isOpen() || !Job::isAnyRunning(); };
        const double first = timeUntil([&] { m_session.open(QStringList(path)); },
                                       [&] { return isOpen() || m_window.findChild<SketchView*>()->isVisible(); });
        results["first_picture_ms"] = first;
        results["window_ms"] = first + timeUntil([] {}, isOpen);
        results["window_open_mib"] = platform::peakMemory() >> 20;
        settle([] {});
        OpenRun& run = m_session.run();
        const Span all = run.run().trace.gpuExtent;
        measureFrames(results);
        results["selection_ms"] = settle([&] {
            run.selectSpan({all.start + all.length() / 10, all.end - all.length() / 10});
        });
        // One letter matches nearly every event, which is the worst case.
        results["search_ms"] = std::max(settle([&] {
                                            run.light({EventFilter::Substring, "n"});
                                        }),
                                        settle([&] {
                                            run.light({EventFilter::Pattern, "gemm|nvjet"});
                                        }));
        // No table is longer than that of the steps.
        settle([&] { m_window.workspace().openView({"steps"}); });
        TableView& steps = m_window.workspace().tabs().currentTable()->tableView();
        results["sort_ms"] = settle([&] { steps.sortByColumn(3, Qt::AscendingOrder); });
        measureWhatIf(results);
        results["reanalysis_ms"] = settle([&] { run.setWindow({WindowChoice::All}); });
        results["longest_block_ms"] = m_longestBlock;
        results["window_peak_mib"] = platform::peakMemory() >> 20;
    }

private:
    double timeUntil(const std::function<void()>& action, const std::function<bool()>& isDone) {
        return millisecondsOf([&] {
            m_longestBlock = std::max(m_longestBlock, millisecondsOf(action));
            for (bool isLast = false; !isLast; QThread::msleep(1)) {
                isLast = isDone();
                m_longestBlock = std::max(m_longestBlock, millisecondsOf([] { QApplication::processEvents(); }));
            }
        });
    }
    double settle(const std::function<void()>& action) {
        return timeUntil(action, [] { return !Job::isAnyRunning(); });
    }

    /// From moving the slider to the predicted step on the screen, while the tab's table and chart are made too.
    void measureWhatIf(Json& results) {
        auto* tab = m_window.findChild<WhatIfTab*>();
        auto* tabs = m_window.findChild<RunTabs*>();
        QWidget* shown = tabs->currentPage();
        settle([&] { tabs->showPage(tab); });
        const auto* view = tab->findChild<StepPairView*>();
        double slowest = 0;
        for (int percent = 90; percent > 0; percent -= 10) {
            const Edits before = view->prediction().edits;
            slowest = std::max(slowest,
                               timeUntil([&] { tab->findChild<QSlider*>()->setValue(percent); },
                                         [&] { return view->prediction().edits != before || !Job::isAnyRunning(); }));
        }
        results["what_if_ms"] = slowest;
        settle([&] { tabs->showPage(shown); });
        results["path_ms"] = settle([&] { m_session.run().showPath(true); });
        settle([&] { m_session.run().showPath(false); });
    }

    /// From the whole run down to a microsecond and panning at each scale, at several places, with every lane open.
    void measureFrames(Json& results) {
        OpenRun& run = m_session.run();
        LaneState lanes;
        for (const LaneGroup& group : run.timeline()->groups)
            lanes.groupsWithHost << group.key;
        settle([&] { run.setLanes(lanes); });
        const Span all = run.run().trace.gpuExtent;
        std::mt19937_64 random(1);
        Durations frames;
        const auto frame = [&](const std::function<void()>& move) {
            frames.add(Nanos(1e6 * millisecondsOf([&] {
                                 move();
                                 QApplication::processEvents();
                             })));
        };
        for (int dive = 0; dive < 5; ++dive) {
            const Nanos target = all.start + Nanos(random() % uint64_t(all.length() + 1));
            frame([&] { run.viewport().showEverything(); });
            while (run.viewport().span().length() > kMicrosecond) {
                frame([&] { run.viewport().zoom(1.3, target); });
                for (const int direction : {1, -1})
                    frame([&] { run.viewport().pan(direction * run.viewport().span().length() / 10); });
            }
        }
        results.update({{"frames", frames.totals().count},
                        {"frame_median_ms", frames.median() / 1e6},
                        {"frame_p99_ms", frames.percentile(99) / 1e6},
                        {"frame_max_ms", double(frames.totals().max) / 1e6}});
    }

    Session m_session;
    MainWindow m_window{m_session};
    double m_longestBlock = 0;
};

} // namespace

int main(int argc, char** argv) {
    prepareProcess();
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QApplication::setApplicationName("nsys-llm-bench");
    return exitCodeOf([] {
        QCommandLineParser parser;
        parser.setApplicationDescription("Times loading, analysis, drawing and search on one trace.");
        const Request request = parseRequest(parser, QApplication::arguments());
        if (request.paths.size() != 1)
            throw UsageError{"Name one trace."};
        theme::apply(theme::Mode::Light);
        Json results = {{"trace", request.paths.front()}, {"file_mib", QFileInfo(request.paths.front()).size() >> 20}};
        measureCommand(request.paths.front(), results);
        WindowBench().measure(request.paths.front(), results);
        std::fputs(jsonBytes(results).constData(), stdout);
        return Success;
    });
}
