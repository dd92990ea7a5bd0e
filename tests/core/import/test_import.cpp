#include "core/findings/explanation.h"
#include "tests/support/export_builder.h"

#include <QDir>
#include <QFileInfo>
#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

/// Every operation with its launch and its range, free of ids that depend on the order of rows.
QStringList describeOperations(const Trace& trace) {
    QStringList lines;
    for (const Rank& rank : trace.ranks()) {
        const Operations& ops = rank.ops;
        for (EventId op; op < ops.size(); ++op) {
            lines << QString("%1 %2 launched %3 %4 in %5")
                         .arg(ops.start[op])
                         .arg(ops.end[op])
                         .arg(ops.launch[op] == kNone ? -1 : trace.launchSpan(ops, op).start)
                         .arg(trace.names.text(ops.name[op]), trace.names.text(trace.nameOf(trace.rangeOf(ops, op))));
        }
    }
    return lines;
}

qint64 kernelCount(const Trace& trace) {
    qint64 count = 0;
    for (const Rank& rank : trace.ranks()) {
        for (EventId op; op < rank.ops.size(); ++op)
            count += rank.ops.isKernel(op);
    }
    return count;
}

} // namespace

class TestImport : public QObject {
    Q_OBJECT

private slots:
    void linksLaunchesWithinTheirProcess() {
        ExportBuilder t;
        auto& first = t.worker(100, 0);
        auto& second = t.worker(200, 1);
        first.kernel("a", {50, 60}, 7, first.call("cudaLaunchKernel", {10, 20}));
        second.kernel("b", {50, 60}, 7, second.call("cudaLaunchKernel", {30, 40}));
        t.worker(300, 2).kernel("c", {50, 60}, 7, 1);
        QCOMPARE(describeOperations(t.open()->trace),
                 QStringList({"50 60 launched 10 a in ", "50 60 launched 30 b in ", "50 60 launched -1 c in "}));
    }

    void takesTheInnermostRangeOfTheLaunchingThread() {
        ExportBuilder t;
        auto& w = t.worker(100);
        w.range("outer", {0, 100});
        w.range("inner", {5, 25});
        w.kernel("a", {200, 210}, 7, w.call("cudaLaunchKernel", {10, 20}));
        w.kernel("b", {210, 220}, 7, w.call("cudaLaunchKernel", {22, 30}));
        w.kernel("c", {220, 230}, 7, w.onThread(101).call("cudaLaunchKernel", {12, 14}));
        QCOMPARE(describeOperations(t.open()->trace),
                 QStringList({"200 210 launched 10 a in inner", "210 220 launched 22 b in outer",
                              "220 230 launched 12 c in "}));
    }

    void dropsTheOuterRowOfACallWithABacktrace() {
        ExportBuilder t;
        t.worker(100).launch("a", 10);
        t.sql(
            "INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME SELECT start, end + 3, 67, globalTid, correlationId, nameId, 0, 1 "
            "FROM CUPTI_ACTIVITY_KIND_RUNTIME");
        const RunPtr run = t.open();
        QCOMPARE(run->trace.threads[0].calls.size(), 1U);
        QCOMPARE(run->trace.launchSpan(run->trace.devices[0].ops, EventId(0)), (Span{0, Worker::kLaunchTime}));
    }

    void readsEveryKernelOfARealCapture() {
        for (const char* name : {"tp1_eager", "tp1_graph", "tp2_straggler", "train"})
            QCOMPARE(kernelCount(openFixture(name)->trace),
                     queryNumber(editedCopy(name, {}), "SELECT count(*) FROM CUPTI_ACTIVITY_KIND_KERNEL"));
    }

    void ignoresTheOrderOfRows() {
        QStringList shuffle;
        for (const QString table : {"CUPTI_ACTIVITY_KIND_KERNEL", "CUPTI_ACTIVITY_KIND_RUNTIME", "NVTX_EVENTS"}) {
            shuffle << "CREATE TABLE shuffled AS SELECT * FROM " + table + " ORDER BY rowid * 7919 % 1009"
                    << "DROP TABLE " + table << "ALTER TABLE shuffled RENAME TO " + table;
        }
        QCOMPARE(describeOperations(openPath(editedCopy("tp2_straggler", shuffle))->trace),
                 describeOperations(openFixture("tp2_straggler")->trace));
    }

    void readsKernelsWhateverElseIsMissing_data() {
        QTest::addColumn<QString>("statement");
        const auto add = [](const QString& statement) { QTest::newRow(qPrintable(statement)) << statement; };
        for (const QString table : {"CUPTI_ACTIVITY_KIND_RUNTIME", "CUPTI_ACTIVITY_KIND_MEMCPY", "NVTX_EVENTS",
                                    "StringIds", "PROCESSES", "META_DATA_EXPORT", "TARGET_INFO_GPU"})
            add("DROP TABLE " + table);
        for (const QString column :
             {"demangledName", "shortName", "deviceId", "streamId", "correlationId", "globalPid", "graphNodeId"})
            add("ALTER TABLE CUPTI_ACTIVITY_KIND_KERNEL DROP COLUMN " + column);
        add("ALTER TABLE NVTX_EVENTS DROP COLUMN eventType");
        add("ALTER TABLE CUPTI_ACTIVITY_KIND_KERNEL RENAME TO CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL");
    }
    void readsKernelsWhateverElseIsMissing() {
        QFETCH(QString, statement);
        ExportBuilder t;
        auto& w = t.worker(100);
        w.push("step");
        w.launch("a", 10);
        const Span last = w.launch("b", 20);
        w.pop();
        t.sql(statement);
        const RunPtr run = t.open();
        QCOMPARE(kernelCount(run->trace), 2);
        QCOMPARE(run->trace.gpuExtent, (Span{Worker::kLaunchTime, last.end}));
    }

    void ordersRanksByPhysicalGpu() {
        ExportBuilder t;
        t.worker(100, 0, 5).launch("a", 10);
        t.worker(200, 0, 2).launch("a", 10);
        const RunPtr run = t.open();
        const auto ranks = run->trace.ranks();
        QCOMPARE(ranks.size(), 2U);
        QCOMPARE(run->trace.pidOf(ranks[0]), 200);
        QCOMPARE(ranks[0].gpu.id, 2);
        QCOMPARE(ranks[1].gpu.uuid, "uuid-5");
        QVERIFY(ranks[1].gpu.isCertain);
    }

    void namesGpusInOldSchemas() {
        for (const bool isCudaTable : {false, true}) {
            ExportBuilder t;
            t.worker(100, 0).launch("a", 10);
            t.worker(200, 1).launch("a", 10);
            t.sql("DROP TABLE TARGET_INFO_CUDA_DEVICE");
            t.sql("ALTER TABLE TARGET_INFO_GPU RENAME COLUMN id TO deviceId");
            if (isCudaTable)
                t.sql("ALTER TABLE TARGET_INFO_GPU RENAME TO TARGET_INFO_CUDA_GPU");
            const Gpu gpu = t.open()->trace.devices[1].gpu;
            QCOMPARE(gpu.id, 1);
            QCOMPARE(gpu.name, "NVIDIA Test GPU");
            QVERIFY(!gpu.isCertain);
        }
    }

    void readsEveryKindOfNvtxRow() {
        ExportBuilder t;
        auto& w = t.worker(100);
        w.nameDomain(3, "NCCL");
        w.range("ncclAllReduce", {10, 20}, {}, 3);
        w.mark("ready", 15);
        w.kernel("a", {50, 90});
        t.insert("NVTX_EVENTS", "start, end, eventType, textId, globalTid",
                 {30, 40, 60, t.stringId("registered"), w.globalTid()});
        t.insert("NVTX_EVENTS", "start, eventType, text, globalTid", {45, 59, "unclosed", w.globalTid()});
        const RunPtr run = t.open();
        const Trace& trace = run->trace;
        const Thread& thread = trace.threads.at(0);
        QCOMPARE(thread.ranges.size(), 2U);
        QCOMPARE(trace.processes[0].domains.at(thread.ranges.domain[0]), "NCCL");
        QCOMPARE(trace.names.text(thread.ranges.name[1]), "registered");
        QCOMPARE(thread.marks.span(EventId(0)), (Span{15, 15}));
        QCOMPARE(thread.openRanges.span(EventId(0)), (Span{45, 90}));
        QVERIFY(trace.warnings.join(' ').contains("had no end"));
    }

    void readsGraphsWithAndWithoutTheirKernels() {
        ExportBuilder t;
        auto& w = t.worker(100);
        w.graph({20, 40}, 4, w.call("cudaGraphLaunch", {0, 10}));
        const int launch = w.call("cudaGraphLaunch", {10, 20});
        w.kernel("a", {50, 60}, 7, launch);
        w.kernel("b", {60, 70}, 7, launch);
        t.sql("UPDATE CUPTI_ACTIVITY_KIND_KERNEL SET graphNodeId = (9 << 32) + rowid");
        const RunPtr run = t.open();
        const Rank& rank = run->trace.devices[0];
        QCOMPARE(rank.ops.kind[0], OpKind::Graph);
        QCOMPARE(rank.ops.kind[2], OpKind::GraphKernel);
        QCOMPARE(run->trace.launchSpan(rank.ops, EventId(2)), (Span{10, 20}));
        QCOMPARE(rank.replays.size(), 2U);
        QCOMPARE(rank.replays[0].graph, 4U);
        QCOMPARE(rank.replays[1].graph, 9U);
    }

    void aProcessThatOnlyCopiesIsNoRank() {
        ExportBuilder t;
        t.worker(100).copy({0, 10}, 4096, CopyKind::DtoH, Worker::Pageable);
        t.worker(200).kernel("a", {0, 10});
        const RunPtr run = t.open();
        QCOMPARE(run->trace.rankCount, 1U);
        const Transfer transfer = run->trace.devices.at(1).transfers.at(0);
        QCOMPARE(transfer.bytes, 4096);
        QCOMPARE(transfer.kind, CopyKind::DtoH);
        QCOMPARE(transfer.host, HostMemory::Pageable);
    }

    void keepsTimesSince1970Exact() {
        constexpr Nanos kStart = 1'750'000'000'123'456'789;
        ExportBuilder t;
        t.worker(100).kernel("a", {kStart, kStart + 3});
        const RunPtr run = t.open();
        QCOMPARE(run->trace.gpuExtent.shifted(run->trace.origin), (Span{kStart, kStart + 3}));
        QVERIFY(run->trace.gpuExtent.end < kTimeLimit);
    }

    void leavesTheFolderAsItWas() {
        const QByteArray bytes = readFile(fixture("tp1_eager"));
        const QString path = scratchFile("what? 100% #1.sqlite", bytes);
        QCOMPARE(openPath(path)->trace.rankCount, 1U);
        QVERIFY(readFile(path) == bytes);
        QCOMPARE(QFileInfo(path).dir().entryList(QDir::Files).size(), 1);
    }

    void refusesWhatIsNoExport_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("cause");
        const QString other = scratchPath("other.sqlite");
        execute(other, {{"CREATE TABLE recipes (name TEXT)"}});
        QTest::newRow("missing") << scratchPath("missing.sqlite") << "no such file";
        QTest::newRow("empty") << scratchFile("a.sqlite", "") << "empty";
        QTest::newRow("text") << scratchFile("a.sqlite", "hello") << "not an SQLite export";
        QTest::newRow("cut short") << scratchFile("a.sqlite", readFile(fixture("tp1_eager")).left(50'000))
                                   << "cut short";
        QTest::newRow("another database") << other << "Nsight Systems";
    }
    void refusesWhatIsNoExport() {
        QFETCH(QString, path);
        QFETCH(QString, cause);
        const QString message = errorOf([&] { openPath(path); });
        QVERIFY2(message.contains(path) && message.contains(cause), qPrintable(message));
    }

    void saysWhyACaptureHasNoKernels() {
        ExportBuilder t;
        t.worker(100).call("cudaMalloc", {0, 10});
        const ExplanationPtr explanation = explain(t.open(), {});
        QCOMPARE(explanation->analysis.trace().rankCount, 0U);
        QVERIFY(explanation->warnings.join(' ').contains("CUDA calls but no kernels"));
    }

    void stopsWhenCancelled() {
        Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, openRun({fixture("tp1_eager")}, {}, progress));
    }
};

QTEST_GUILESS_MAIN(TestImport)
#include "test_import.moc"
