// Records that do not mean what they seem to.

#include "core/analysis/stats/kernel_stats.h"
#include "core/analysis/stats/range_stats.h"
#include "tests/support/diagnosis.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr Nanos kUs = kMicrosecond;

QString warningsOf(const RunPtr& run) {
    return explain(run, {})->warnings.join(' ');
}

void launchWithoutRecord(Worker& w) {
    w.call("cudaLaunchKernel_v7000", {w.host, w.host + Worker::kLaunchTime});
    w.work(2 * Worker::kLaunchTime);
}

} // namespace

class TestBadRecords : public QObject {
    Q_OBJECT
private slots:
    void reportedFaults_data() {
        QTest::addColumn<QString>("finding");
        QTest::addColumn<int>("steps");
        QTest::addColumn<QString>("warning");
        QTest::newRow("pdl") << "comm_bound" << 60 << "";
        QTest::newRow("pdl_ok") << "gpu_bound" << 60 << "";
        QTest::newRow("bad_duration") << "gpu_bound" << 100 << "Dropped 1 kernel";
        QTest::newRow("bad_duration_ok") << "gpu_bound" << 100 << "";
        QTest::newRow("lost_kernels") << "gpu_bound" << 70 << "recorded for 990 launches";
        QTest::newRow("lost_kernels_ok") << "gpu_bound" << 80 << "";
    }
    void reportedFaults() {
        const RunPtr run = openFixture(QTest::currentDataTag());
        QTEST(QString(explain(run, {})->findings.at(0).kind), "finding");
        QTEST(int(run->steps.list.size()), "steps");
        const QRegularExpression about(R"(Dropped \d+ kernels?|recorded for \d+ launch(es)?)");
        QTEST(about.match(warningsOf(run)).captured(), "warning");
    }

    void aKernelThatStartsEarlyWorksOnceTheOneBeforeItEnds() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        w.kernel("cross_device_reduce_1stage", {0, 100});
        w.kernel("rms_norm", {10, 120});
        w.kernel("gemm", {20, 200});
        w.kernel("silu", {50, 70}, 8);
        const Analysis analysis = analyse(builder.open(), {});
        QCOMPARE(analysis.total[Part::CommTransfer], 80);
        QCOMPARE(analysis.total[Part::Activation], 20);
        QCOMPARE(analysis.total[Part::Norm], 20);
        QCOMPARE(analysis.total[Part::Gemm], 80);
        QCOMPARE(findHotspots(*analysis.run, analysis.spans, HotspotGrouping::Kernel).total, 220);
        QCOMPARE(kernelStats(analysis.trace(), analysis.spans).all.total, 410);
    }

    void aCollectiveThatStartsEarlyKeepsItsDurationInTheReferenceTables() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        w.kernel("gemm", {0, 100});
        w.kernel("cross_device_reduce_1stage", {40, 130});
        const CommStats stats = analyse(builder.open(), {}).comm.byOp().at(0).second;
        QCOMPARE(stats.kernels.total, 90);
        QCOMPARE(stats.transfer, 30);
        QCOMPARE(stats.hidden, 0);
    }

    void theBranchesOfAGraphAreNeitherDroppedNorMadeToWait() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (Nanos start = 0; start < 1000; start += 100) {
            const int launch = w.call("cudaGraphLaunch", {start, start + 1});
            w.kernel("ncclDevKernel_AllReduce", {start, start + 90}, Worker::kDefaultStream, launch);
            for (Nanos offset = 0; offset < 100; offset += 20)
                w.kernel("gemm", {start + offset, start + offset + 20}, Worker::kDefaultStream, launch);
        }
        builder.sql("update CUPTI_ACTIVITY_KIND_KERNEL set graphNodeId = 1 << 32");
        const RunPtr run = builder.open();
        QCOMPARE(run->trace.devices[0].ops.size(), Index(60));
        QCOMPARE(analyse(run, {WindowChoice::All}).total[Part::Gemm], 1000);
    }

    void withoutStreamIdsNothingIsContradicted() {
        const RunPtr run = openPath(editedCopy("pdl_ok", {"update CUPTI_ACTIVITY_KIND_KERNEL set streamId = null"}));
        QVERIFY(!warningsOf(run).contains("Dropped"));
        QCOMPARE(explain(run, {})->findings.size(), size_t(1));
    }

    void theTimeOfLostKernelsIsLeftOutWithoutStepsToo() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        const Span first = w.launch("first", 1000 * kUs);
        for (int i = 0; i < 3; ++i)
            launchWithoutRecord(w);
        w.gpu += 3000 * kUs;
        w.sync();
        const Span last = w.launch("last", 1000 * kUs);
        const RunPtr run = builder.open();
        QCOMPARE(run->lost.count, int64_t(3));
        QCOMPARE(analyse(run, {}).spans[0], (Spans{first, last}));
    }

    void launchesThatFailedOrNeverGotToRunAreNotLost() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        launchWithoutRecord(w);
        builder.sql("update CUPTI_ACTIVITY_KIND_RUNTIME set returnValue = 9 where start = 0");
        const Nanos outerStart = w.host;
        w.work(kUs);
        w.launch("gemm", 1000 * kUs);
        w.call("cudaLaunchKernelExC", {outerStart, w.host + kUs});
        w.work(2 * kUs);
        launchWithoutRecord(w);
        QCOMPARE(builder.open()->lost.count, int64_t(0));
    }

    void aLongTextThatNamesNothingIsPassedOver() {
        const QStringList edits = {"insert into StringIds values (1000000, hex(zeroblob(9000000)))",
                                   "update DIAGNOSTIC_EVENT set text = hex(zeroblob(600000))",
                                   "update NVTX_EVENTS set jsonText = hex(zeroblob(600000)) where rowid = 5"};
        const QString path = editedCopy("tp1_host", edits);
        for (const bool usesPageScanner : {true, false}) {
            RunOptions options;
            options.import.usesPageScanner = usesPageScanner;
            QCOMPARE(findingsOf(*explain(openPath(path, options), {})), findingsOf(*explainFixture("tp1_host")));
        }
        const QString used =
            editedCopy("tp1_host", {edits[0], "update CUPTI_ACTIVITY_KIND_KERNEL set demangledName = 1000000"});
        QVERIFY(errorOf([&] { openPath(used); }).contains("a name of over 1.00 MiB"));
    }

    void anotherThreadsLaunchesBelongToTheRangeThatWaitsForThem_data() {
        QTest::addColumn<bool>("isWaitedFor");
        QTest::addColumn<double>("coverage");
        QTest::newRow("backward") << true << 100.0;
        QTest::newRow("side by side") << false << 50.0;
    }
    void anotherThreadsLaunchesBelongToTheRangeThatWaitsForThem() {
        QFETCH(bool, isWaitedFor);
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        w.push("train");
        for (int i = 0; i < 40; ++i)
            w.onThread(10 + (isWaitedFor ? i / 20 : i % 2)).launch("gemm", 10 * kUs);
        w.onThread(10).pop();
        QTEST(nvtxCoveragePercent(builder.open()->trace, {kAllTime}).value_or(0), "coverage");
    }

    void aRealBackwardPassIsInItsRange() { QVERIFY(!warningsOf(openFixture("train")).contains("coverage is low")); }
};

QTEST_GUILESS_MAIN(TestBadRecords)
#include "test_bad_records.moc"
