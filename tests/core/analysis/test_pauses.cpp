// Which gaps are rest, which are work, and which steps are warm-up.

#include "tests/support/diagnosis.h"
#include "tests/support/transformer_model.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr Nanos kMs = kMillisecond;

void loadModule(Worker& w) {
    w.call("cuModuleLoadData", {w.host, w.host + kMs});
    w.work(kMs);
}

/// Rank 0 takes `delay` before every tenth step, while the other waits for it in `collective`.
ExplanationPtr explainDriverAndWorker(const QString& collective, Nanos delay) {
    ExportBuilder builder;
    const std::array workers = {&builder.worker(10, 0), &builder.worker(11, 1)};
    for (int i = 0; i < 40; ++i) {
        workers[0]->work(i % 10 == 9 ? delay : 0);
        const Nanos end = workers[0]->host + 50 * kMicrosecond;
        for (Worker* w : workers) {
            w->launch(collective, end - w->host - Worker::kLaunchTime);
            w->sync();
            w->push("step");
            w->launch("gemm", 5 * kMs);
            w->sync();
            w->pop();
        }
    }
    return explain(builder.open(), {});
}

} // namespace

class TestPauses : public QObject {
    Q_OBJECT
private slots:
    void reportedFaults_data() {
        QTest::addColumn<QString>("finding");
        QTest::addColumn<int>("pauses");
        QTest::addColumn<int>("warmup");
        QTest::newRow("idle_spin") << "gpu_bound" << 5 << 0;
        QTest::newRow("idle_spin_ok") << "straggler" << 0 << 0;
        QTest::newRow("loader_gaps") << "host_bound" << 0 << 0;
        QTest::newRow("loader_gaps_ok") << "gpu_bound" << 7 << 0;
        QTest::newRow("jit") << "load_stall" << 0 << 0;
        QTest::newRow("jit_ok") << "gpu_bound" << 1 << 1;
        QTest::newRow("full_queue") << "gpu_bound" << 0 << 0;
        QTest::newRow("full_queue_deep") << "gpu_bound" << 0 << 0;
        QTest::newRow("full_queue_ok") << "load_stall" << 0 << 0;
    }
    void reportedFaults() {
        const QString name = QTest::currentDataTag();
        for (const RunPtr& run : {openFixture(name), openPath(editedCopy(name, {"drop table NVTX_EVENTS"}))}) {
            QTEST(QString(explain(run, {})->findings.at(0).kind), "finding");
            QTEST(int(run->steps.pauses.size()), "pauses");
            QTEST(int(run->steps.warmupCount()), "warmup");
        }
    }

    void workersRestInABroadcastButWaitInAnAllReduce() {
        const ExplanationPtr resting = explainDriverAndWorker("ncclDevKernel_Broadcast", 300 * kMs);
        QCOMPARE(resting->analysis.run->steps.pauses.size(), size_t(4));
        QCOMPARE(findingsOf(*resting), QStringList("gpu_bound gemm"));
        const ExplanationPtr waiting = explainDriverAndWorker("ncclDevKernel_AllReduce", 300 * kMs);
        QVERIFY(waiting->analysis.run->steps.pauses.empty());
        QCOMPARE(waiting->analysis.budgets[1][Part::CommWait], 4 * 300 * kMs);
    }

    void oneCheckpointInTrainingIsASlowStep() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        TransformerModel model = {.task = TransformerModel::Train};
        for (int i = 0; i < 20; ++i) {
            w.work(i == 12 ? kSecond : 0);
            model.step(w);
        }
        const ExplanationPtr explanation = explain(builder.open(), {});
        QCOMPARE(findingsOf(*explanation), QStringList("slow_steps"));
        QVERIFY(std::abs(explanation->analysis.total[Part::Host] - kSecond) < kMs);
    }

    void onlyTheTimeThatEndsInTheLoadIsACompile() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        w.launch("gemm", kMs);
        w.sync();
        w.push("next_batch");
        w.work(30 * kMs);
        w.pop();
        w.work(200 * kMs);
        loadModule(w);
        w.launch("triton_poi_new", kMs);
        w.sync();
        loadModule(w);
        w.work(70 * kMs);
        w.launch("gemm", kMs);
        const Budget budget = analyse(builder.open(), {WindowChoice::All}).total;
        QCOMPARE(budget[Part::Load], 202 * kMs);
        QCOMPARE(budget[Part::Host], 100 * kMs);
    }

    void loadingThatNeverStopsIsNoWarmup() {
        for (const int loadingSteps : {6, 20}) {
            ExportBuilder builder;
            Worker& w = builder.worker(10);
            for (int i = 0; i < 20; ++i) {
                w.push("step");
                if (i < loadingSteps)
                    loadModule(w);
                w.launch("gemm", kMs);
                w.sync();
                w.pop();
            }
            QCOMPARE(builder.open()->steps.warmupCount(), size_t(loadingSteps == 6 ? 6 : 1));
        }
    }

    void loadingInEveryFourthStepIsNoWarmup() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int i = 0; i < 80; ++i) {
            w.push("step");
            if (i % 4 == 0)
                loadModule(w);
            w.launch("gemm", kMs);
            w.sync();
            w.pop();
        }
        QVERIFY(builder.open()->steps.warmupCount() <= 1);
    }

    void passesBeforeTheFirstGraphAreWarmupUnlessTheyAreTheWorkload() {
        for (const int eager : {3, 100}) {
            ExportBuilder builder;
            Worker& w = builder.worker(10);
            TransformerModel model;
            for (int i = 0; i < eager + 5; ++i) {
                if (i == eager)
                    w.call("cudaGraphInstantiate", {w.host, w.host + 1});
                model.usesGraphs = i >= eager;
                model.step(w);
            }
            QCOMPARE(builder.open()->steps.warmupCount(), size_t(eager == 3 ? 3 : 0));
        }
    }

    void aLongStallOfTheProfilersIsNoPause() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        TransformerModel model;
        for (int i = 0; i < 40; ++i) {
            if (i % 10 == 5) {
                w.overhead("CUPTI Buffer flush", {w.host, w.host + 80 * kMs});
                w.work(80 * kMs);
            }
            model.step(w);
        }
        const ExplanationPtr explanation = explain(builder.open(), {});
        QCOMPARE(findingsOf(*explanation), QStringList("profiler_overhead"));
        QCOMPARE(explanation->analysis.total[Part::Profiler], 4 * 80 * kMs);
    }

    void aWarmupBetweenLabelledStepsBelongsToNone() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int i = 0; i < 12; ++i) {
            for (const char* name : {"warmup", "step"}) {
                if (name[0] == 'w' && i % 6 != 0)
                    continue;
                w.push(name);
                w.launch("gemm", kMs);
                w.sync();
                w.pop();
            }
        }
        const Analysis analysis = analyse(builder.open(), {});
        QCOMPARE(analysis.total.compute(), 12 * kMs);
        QVERIFY(analysis.run->steps.pauses.empty());
    }
};

QTEST_GUILESS_MAIN(TestPauses)
#include "test_pauses.moc"
