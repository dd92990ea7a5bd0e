// Faults that users of LLM engines report: each sample, its control, other sizes, and what only looks like it.

#include "tests/support/diagnosis.h"
#include "tests/support/parallel_model.h"

#include <QFileInfo>
#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr Nanos kMs = kMillisecond;
constexpr Nanos kUs = kMicrosecond;

QString decodeLabel(int batch) {
    return QString("execute_context_0(0)_generation_%1(%1)").arg(batch);
}

QString topKind(ExportBuilder& builder) {
    return explain(builder.open(), {})->findings.at(0).kind;
}

void addStep(Worker& w, const QString& label, Nanos gemm, Nanos norm = 200 * kUs, Nanos attention = 500 * kUs) {
    w.push(label);
    w.launch("rms_norm", norm);
    w.launch("gemm", gemm);
    w.launch("flash_fwd", attention);
    w.sync();
    w.pop();
}

/// An eager loop whose host calls `interrupt` before each launch.
void runEagerly(Worker& w, int steps, const std::function<void()>& interrupt) {
    for (int step = 0; step < steps; ++step) {
        w.push("step");
        for (int kernel = 0; kernel < 20; ++kernel) {
            interrupt();
            w.work(150 * kUs + jitter(20 * step + kernel, 40 * kUs));
            w.launch("gemm", 200 * kUs);
        }
        w.sync();
        w.pop();
    }
}

} // namespace

class TestReportedFaults : public QObject {
    Q_OBJECT
private slots:
    void theSampleFiresAndItsControlDoesNot_data() {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<double>("percent");
        QTest::addColumn<QString>("words");
        QTest::newRow("cpu_quota") << "cpu_throttled" << 39.0 << "a grid of 100 ms";
        QTest::newRow("graph_miss") << "graph_miss" << 32.0 << "30 of 150.*has a graph is 64";
        QTest::newRow("graph_update") << "graph_rebuild" << 29.0 << "`cudaGraphExecUpdate`";
        QTest::newRow("graph_launch") << "launch_bound" << 33.0 << "`cudaGraphLaunch`, which takes 2.50 ms";
        QTest::newRow("chunked") << "prefill_interference" << 0.0 << "8.8 times as long";
        QTest::newRow("gc_ranks") << "slow_steps" << 45.0 << "120 ms each in `gc`";
        QTest::newRow("clock_drop") << "slowdown" << 15.0 << "From step 61 on.*30% longer";
        QTest::newRow("profiler_stall") << "profiler_overhead" << 33.0 << "`CUPTI Buffer flush`";
        QTest::newRow("slow_call") << "comm_bound" << 100.0 << "One all-reduce of 1,011 takes 5.00 s";
        QTest::newRow("late_rank") << "straggler" << 24.0 << "Rank 5 .* in `schedule`";
    }
    void theSampleFiresAndItsControlDoesNot() {
        QFETCH(double, percent);
        QFETCH(QString, words);
        const QString name = QTest::currentDataTag();
        const Findings findings = explainFixture(name)->findings;
        QTEST(QString(findings.at(0).kind), "kind");
        QVERIFY(findings.size() == 1 || findings[1].kind == QString("gpu_bound"));
        QVERIFY2(std::abs(findings[0].percent - percent) < 1.5, qPrintable(QString::number(findings[0].percent)));
        QVERIFY2(wordsOf(findings[0]).contains(QRegularExpression(words)), qPrintable(wordsOf(findings[0])));
        QCOMPARE(findingsOf(*explainFixture(name + "_ok")), QStringList("gpu_bound gemm"));
    }

    void aQuotaIsFoundAtAnyPeriod_data() {
        QTest::addColumn<int>("period");
        QTest::addColumn<int>("quota");
        QTest::newRow("the default") << 100 << 25;
        QTest::newRow("nearly enough") << 100 << 88;
        QTest::newRow("short") << 50 << 30;
        QTest::newRow("long") << 250 << 100;
    }
    void aQuotaIsFoundAtAnyPeriod() {
        QFETCH(int, period);
        QFETCH(int, quota);
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        runEagerly(w, 200, [&] {
            const Nanos tick = w.host / (period * kMs);
            if (w.host % (period * kMs) > quota * kMs + jitter(int(tick), 2 * kMs))
                w.host = (tick + 1) * period * kMs;
        });
        const Finding top = explain(builder.open(), {})->findings.at(0);
        QCOMPARE(top.kind, "cpu_throttled");
        QVERIFY(wordsOf(top).contains("a grid of " + formatDuration(double(period * kMs))));
    }

    /// Real captures. One process was stopped by signals 11 times, for 70 ms of each 100. The other has a busy timer
    /// thread.
    void aStoppedProcessIsToldFromATimerThread() {
        const ExplanationPtr stopped = explainFixture("stopped");
        QCOMPARE(stopped->findings.at(0).kind, "cpu_throttled");
        QVERIFY(std::abs(stopped->findings[0].recoverable.value_or(0) - 11 * 70e6) < 11e6);
        QVERIFY(stopped->analysis.run->steps.pauses.empty());
        QVERIFY(!findingsOf(*explainFixture("timer_thread")).contains("cpu_throttled"));
    }

    void aQuotaThatStrikesOnceAStepStopsOtherThreadsToo() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int i = 0; i < 12; ++i) {
            const Nanos tick = w.host = i * 100 * kMs;
            w.onThread(10).push("step");
            w.launch("gemm", 35 * kMs);
            w.sync();
            w.pop();
            for (Nanos time = tick; time < tick + 40 * kMs; time += kMs)
                w.onThread(11).call("cudaEventQuery", {time, time + kUs});
        }
        QCOMPARE(topKind(builder), "cpu_throttled");
    }

    void theProgramsOwnTimerIsNoQuota_data() {
        QTest::addColumn<QString>("range");
        QTest::addColumn<int>("spread");
        QTest::newRow("in a range of its own") << "log_stats" << 1;
        QTest::newRow("of uneven length") << "" << 2000;
    }
    void theProgramsOwnTimerIsNoQuota() {
        QFETCH(QString, range);
        QFETCH(int, spread);
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        int ticks = 1;
        runEagerly(w, 200, [&] {
            if (w.host < ticks * 100 * kMs)
                return;
            const Span busy = {w.host, w.host + 30 * kMs + jitter(++ticks, spread * kUs)};
            if (!range.isEmpty())
                w.range(range, busy);
            w.host = busy.end;
        });
        QCOMPARE(topKind(builder), "slow_steps");
    }

    void aLoopThatTakesOnePeriodIsNoQuota() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int i = 0; i < 12; ++i) {
            w.push("step");
            w.host = (i + 1) * 100 * kMs;
            w.launch("gemm", 20 * kMs);
            w.sync();
            w.pop();
        }
        QCOMPARE(topKind(builder), "host_bound");
    }

    void eagerPrefillsAreNoGraphMiss_data() {
        QTest::addColumn<int>("eagerInARow");
        QTest::addColumn<int>("python");
        QTest::addColumn<QString>("kind");
        QTest::newRow("a prefill") << 1 << 200 << "launch_bound";
        QTest::newRow("a large batch") << 4 << 200 << "graph_miss";
        QTest::newRow("and a slow host") << 4 << 400 << "graph_miss";
    }
    void eagerPrefillsAreNoGraphMiss() {
        QFETCH(int, eagerInARow);
        QFETCH(int, python);
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        const QStringList kernels(30, "gemm");
        for (int i = 0; i < 40; ++i) {
            w.push("step");
            for (int kernel = 0; i % 10 < eagerInARow && kernel < kernels.size(); ++kernel) {
                w.work(python * kUs);
                w.launch("gemm", 50 * kUs);
            }
            if (i % 10 >= eagerInARow)
                w.replay(1, kernels, 50 * kUs);
            w.sync();
            w.pop();
        }
        QTEST(topKind(builder), "kind");
    }

    void graphsThatAreBuiltOnceAreNotRebuilt() {
        const ExplanationPtr explanation = explain(openFixture("lost_kernels_ok"), {WindowChoice::All});
        QVERIFY(!findingsOf(*explanation).join(' ').contains("graph_rebuild"));
    }

    void prefillsOfTheirOwnHoldUpOnlyABatchThatGoesOn() {
        for (const bool grows : {true, false}) {
            ExportBuilder builder;
            Worker& w = builder.worker(10);
            for (int request = 1; request <= 6; ++request) {
                addStep(w, "execute_context_1(2000)_generation_0(0)", 40 * kMs);
                for (int token = 0; token < 10; ++token)
                    addStep(w, decodeLabel(grows ? request : 1), 4 * kMs);
            }
            const ExplanationPtr explanation = explain(builder.open(), {});
            QCOMPARE(explanation->findings.at(0).kind, grows ? "prefill_interference" : "gpu_bound");
            QVERIFY(!explanation->findings[0].recoverable);
            QCOMPARE(explanation->findings.back().advice.join(' ').contains("batch size"), !grows);
        }
    }

    void onlyTheSameWorkGettingSlowerIsASlowdown_data() {
        QTest::addColumn<int>("batch");
        QTest::addColumn<int>("gemm");
        QTest::addColumn<int>("norm");
        QTest::addColumn<QString>("kind");
        QTest::newRow("clocks") << 8 << 5000 << 220 << "slowdown";
        QTest::newRow("a larger batch") << 16 << 5000 << 250 << "gpu_bound";
        QTest::newRow("one kind of kernel") << 8 << 5000 << 200 << "gpu_bound";
        QTest::newRow("faster") << 8 << 3000 << 150 << "gpu_bound";
    }
    void onlyTheSameWorkGettingSlowerIsASlowdown() {
        QFETCH(int, batch);
        QFETCH(int, gemm);
        QFETCH(int, norm);
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int i = 0; i < 10; ++i)
            addStep(w, decodeLabel(8), 4 * kMs);
        for (int i = 0; i < 30; ++i)
            addStep(w, decodeLabel(batch), gemm * kUs, norm * kUs);
        QTEST(topKind(builder), "kind");
    }

    void withoutLabelsOnlyGridsShowThatTheWorkIsTheSame_data() {
        QTest::addColumn<int>("grid");
        QTest::addColumn<double>("factor");
        QTest::addColumn<QString>("words");
        QTest::newRow("far slower") << 1 << 3.5 << "250% longer on the same work";
        QTest::newRow("no grids") << 0 << 1.3 << "on a slower GPU or a larger batch";
        QTest::newRow("no grids, another size") << 0 << 2.5 << "GPU-bound";
    }
    void withoutLabelsOnlyGridsShowThatTheWorkIsTheSame() {
        QFETCH(int, grid);
        QFETCH(double, factor);
        QFETCH(QString, words);
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int i = 0; i < 40; ++i) {
            const double scale = i < 25 ? 1 : factor;
            addStep(w, "step", Nanos(scale * 4 * kMs), Nanos(scale * 200 * kUs), Nanos(scale * 500 * kUs));
        }
        if (grid == 0)
            builder.sql("alter table CUPTI_ACTIVITY_KIND_KERNEL drop column gridX");
        const QString found = wordsOf(explain(builder.open(), {})->findings.at(0));
        QVERIFY2(found.contains(words), qPrintable(found));
    }

    void aSlowdownQuotesTheClockAndThePower() {
        const QString start = "create table TARGET_INFO_SESSION_START_TIME as select 1798174800000000000 as utcEpochNs";
        const QString trace = editedCopy("clock_drop", {start});
        putFile(QFileInfo(trace).path() + "/nvidia_smi.csv",
                "timestamp, index, power.draw [W], clocks.current.sm [MHz]\n"
                "2026/12/25 05:00:00.900, 0, 480.0 W, 1980 MHz\n2026/12/25 05:00:01.400, 0, 699.0 W, 1410 MHz\n");
        const QString words = wordsOf(explain(openPath(QFileInfo(trace).path()), {})->findings.at(0));
        QVERIFY2(words.contains("SM clock went from 1,980 to 1,410 MHz and its power went from 480 to 699 W"),
                 qPrintable(words));
    }

    void aPauseThatRovesOverTheRanksIsOneFinding() {
        for (const int ranks : {2, 3, 12}) {
            ExportBuilder builder;
            ParallelModel model;
            for (int rank = 0; rank < ranks; ++rank)
                model.workers.push_back(&builder.worker(10 + rank, rank));
            int calls = 0;
            model.scheduleTime = [&](size_t worker) {
                const int step = calls++ / ranks;
                return step % 8 == 7 && worker == size_t(step / 8 % ranks) ? 30 * kMs : 0;
            };
            model.run(48);
            const ExplanationPtr explanation = explain(builder.open(), {});
            QCOMPARE(findingsOf(*explanation), QStringList("slow_steps schedule"));
            QVERIFY(std::abs(explanation->findings[0].recoverable.value_or(0) - 6 * 30e6) < 1e5);
        }
    }

    void oneRanksRareStallIsNotSpreadOverAllSteps_data() {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("words");
        QTest::newRow("work") << "straggler"
                              << "Rank 2 is 800 ms late in 1 of 40 steps";
        QTest::newRow("compile") << "load_stall"
                                 << "It strikes rank 2";
        QTest::newRow("profiler") << "profiler_overhead"
                                  << "It strikes rank 2";
    }
    void oneRanksRareStallIsNotSpreadOverAllSteps() {
        QFETCH(QString, kind);
        QFETCH(QString, words);
        ExportBuilder builder;
        ParallelModel model;
        for (int rank = 0; rank < 4; ++rank)
            model.workers.push_back(&builder.worker(10 + rank, rank));
        model.run(30);
        Worker& late = *model.workers[2];
        const Span stall = {late.host, late.host + 800 * kMs};
        if (kind == "load_stall")
            late.call("cuModuleLoadData", {stall.end - kMs, stall.end});
        if (kind == "profiler_overhead")
            late.overhead("CUPTI Buffer flush", stall);
        late.host = stall.end;
        model.run(10);
        const ExplanationPtr explanation = explain(builder.open(), {});
        QCOMPARE(findingsOf(*explanation), QStringList(kind));
        QCOMPARE(explanation->findings[0].rank, Index(2));
        QVERIFY2(wordsOf(explanation->findings[0]).contains(words), qPrintable(wordsOf(explanation->findings[0])));
    }

    void lateRanksAreListedByNumber() {
        ExportBuilder builder;
        ParallelModel model = {.scheduleTime = [](size_t worker) { return worker == 2 || worker == 10 ? kMs : 0; }};
        for (int rank = 0; rank < 12; ++rank)
            model.workers.push_back(&builder.worker(10 + rank, rank));
        model.run(6);
        QCOMPARE(explain(builder.open(), {})->findings.at(0).title, "Ranks 2 and 10 keep the others waiting");
    }

    void theProfilersStallIsCutOutOfWhateverItInterrupts() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        w.launch("gemm", kMs);
        w.sync();
        w.overhead("CUPTI Buffer flush", {w.host + kMs, w.host + 5 * kMs});
        w.overhead("CUPTI Resource Management", {w.host + 2 * kMs, w.host + 3 * kMs});
        w.overhead("dlopen(libcupti.so)", {w.host + 6 * kMs, w.host + 9 * kMs});
        w.work(10 * kMs);
        w.launch("gemm", kMs);
        const Budget budget = analyse(builder.open(), {}).total;
        QCOMPARE(budget[Part::Profiler], 4 * kMs);
        QCOMPARE(budget[Part::Host], 6 * kMs);
    }

    void aStepsOwnLabelIsNotHostWork() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int i = 0; i < 8; ++i) {
            w.push("decode_step");
            w.work(3 * kMs);
            w.launch("gemm", kMs);
            w.sync();
            w.pop();
        }
        const ExplanationPtr explanation = explain(builder.open(), {});
        QCOMPARE(findingsOf(*explanation), QStringList("host_bound"));
        QVERIFY(!wordsOf(explanation->findings[0]).contains(QRegularExpression("decode_step|waiting for requests")));
    }
};

QTEST_GUILESS_MAIN(TestReportedFaults)
#include "test_reported_faults.moc"
