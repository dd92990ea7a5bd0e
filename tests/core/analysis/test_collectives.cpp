#include "core/analysis/comm/nvlink.h"
#include "core/import/nsys/nccl_payload.h"
#include "tests/support/diagnosis.h"
#include "tests/support/parallel_model.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr Nanos kUs = kMicrosecond;

Nanos secondIsSlower(size_t worker, int layer) {
    return 500 * kUs + jitter(layer, 100 * kUs) + (worker == 1 ? 200 * kUs : 0);
}

CommStats allOf(const Analysis& analysis) {
    return analysis.comm.byOp().at(0).second;
}

} // namespace

class TestCollectives : public QObject {
    Q_OBJECT
private slots:
    void aSlowerGpuIsTheStragglerAndBandwidthFollowsFromSizes() {
        ExportBuilder builder;
        ParallelModel{
            .workers = {&builder.worker(10, 0), &builder.worker(11, 1), &builder.worker(12, 2), &builder.worker(13, 3)},
            .gemmTime = secondIsSlower,
            .payload = R"({"NCCL communicator ID": 17515196946752751807, "Message size [bytes]": 2000000})"}
            .run(10);
        const ExplanationPtr explanation = explain(builder.open(), {WindowChoice::All});
        const Analysis& analysis = explanation->analysis;
        QCOMPARE(analysis.budgets[0][Part::CommWait], 40 * 200 * kUs);
        QCOMPARE(analysis.budgets[1][Part::CommWait], 0);
        QCOMPARE(analysis.budgets[1][Part::CommTransfer], 40 * 20 * kUs);
        QCOMPARE(findingsOf(*explanation).value(0), "straggler gemm");
        QCOMPARE(explanation->findings[0].rank, Index(1));
        QCOMPARE(allOf(analysis).count, int64_t(40));
        QCOMPARE(allOf(analysis).algorithmGbps(), 100.0);
        QCOMPARE(allOf(analysis).busGbps(), 150.0);
    }

    void aCaptureThatStartsAndStopsMidCollectiveStillLinesUp() {
        ExportBuilder builder;
        ParallelModel{.workers = {&builder.worker(10, 0), &builder.worker(11, 1)}, .gemmTime = secondIsSlower}.run(10);
        const QString kernels = "CUPTI_ACTIVITY_KIND_KERNEL";
        const QString rows =
            "delete from %1 where rowid in (select rowid from %1 where deviceId = %2 order by start %3 limit 4)";
        builder.sql(rows.arg(kernels, "0", "asc"));
        builder.sql(rows.arg(kernels, "1", "desc"));
        const Analysis analysis = analyse(builder.open(), {WindowChoice::All});
        QCOMPARE(allOf(analysis).unmatched, int64_t(4));
        QCOMPARE(analysis.budgets[0][Part::CommWait], 36 * 200 * kUs);
    }

    void twoTensorParallelGroupsAreToldApart() {
        ExportBuilder builder;
        ParallelModel{.workers = {&builder.worker(10, 0), &builder.worker(11, 1)}, .gemmTime = secondIsSlower}.run(10);
        ParallelModel{
            .workers = {&builder.worker(12, 2), &builder.worker(13, 3)},
            .gemmTime = [](size_t, int layer) { return secondIsSlower(1, layer) - (layer == 0 ? 10 * kUs : 0); }}
            .run(10);
        const ExplanationPtr explanation = explain(builder.open(), {WindowChoice::All});
        QCOMPARE(allOf(explanation->analysis).count, int64_t(80));
        QCOMPARE(explanation->analysis.budgets[2][Part::CommWait], 0);
        QCOMPARE(explanation->findings.at(0).title, "Rank 1 keeps the others waiting");
    }

    void ranksThatTakeTurnsBeingLateHaveNoStraggler() {
        ExportBuilder builder;
        ParallelModel{
            .workers = {&builder.worker(10, 0), &builder.worker(11, 1)},
            .gemmTime = [](size_t worker, int layer) { return (size_t(layer) % 2 == worker ? 900 : 500) * kUs; }}
            .run(10);
        QCOMPARE(findingsOf(*explain(builder.open(), {})), QStringList("imbalance gemm"));
    }

    void twoFilesWithClocksFiveMillisecondsApartBecomeOneRun() {
        ExportBuilder first;
        ExportBuilder second;
        ParallelModel{.workers = {&first.worker(10), &second.worker(10)}, .gemmTime = secondIsSlower}.run(20);
        for (const char* table : {"CUPTI_ACTIVITY_KIND_KERNEL", "CUPTI_ACTIVITY_KIND_RUNTIME", "NVTX_EVENTS"})
            second.sql(QString("update %1 set start = start + 5000000, end = end + 5000000").arg(table));
        second.sql("delete from CUPTI_ACTIVITY_KIND_KERNEL where rowid <= 6");
        first.sql("insert into NVTX_EVENTS(start, eventType, text, globalTid) select min(start), 59, 'unclosed', "
                  "globalTid from NVTX_EVENTS");
        Progress progress;
        const RunPtr run = openRun({first.path(), second.path()}, {}, progress);
        QCOMPARE(run->trace.rankCount, Index(2));
        QCOMPARE(run->trace.files[1].clockShift, -5 * kMillisecond);
        QVERIFY(run->trace.extent.end < run->trace.gpuExtent.end + kMillisecond);
        QCOMPARE(run->trace.threads.at(0).openRanges.end.back(), run->trace.extent.end);
        QCOMPARE(analyse(run, {WindowChoice::All}).budgets[0][Part::CommWait], 77 * 200 * kUs);
    }

    void aHoleInOneRanksRecordsLeavesTheRestLinedUp() {
        for (const auto& [isSplit, lacking] : {std::pair(false, 0), {false, 1}, {true, 0}, {true, 1}}) {
            std::array<ExportBuilder, 2> files;
            ParallelModel{.workers = {&files[0].worker(10, 0), &files[isSplit].worker(11, 1)},
                          .gemmTime = [](size_t, int) { return 500 * kUs; }}
                .run(100);
            files[isSplit && lacking].sql(
                QString("delete from CUPTI_ACTIVITY_KIND_KERNEL where rowid in (select rowid from "
                        "CUPTI_ACTIVITY_KIND_KERNEL where deviceId = %1 order by start limit 240 offset 240)")
                    .arg(lacking));
            Progress progress;
            const RunPtr run = isSplit ? openRun({files[0].path(), files[1].path()}, {}, progress) : files[0].open();
            QCOMPARE(run->trace.files.back().clockShift, 0);
            QCOMPARE(run->collectives.matched.size(), size_t(70 * 4));
            QCOMPARE(run->steps.list.size(), size_t(100));
        }
    }

    void nineRanksWithTwoCallsEachKeepTheSmallShift() {
        std::array<ExportBuilder, 3> nodes;
        QStringList paths;
        for (int node = 0; node < 3; ++node) {
            for (int gpu = 0; gpu < 3; ++gpu) {
                for (const int call : {0, 1}) {
                    const Nanos end =
                        (1 + 2 * call) * kSecond + node * kMillisecond + jitter(9 * call + 3 * node + gpu, 40 * kUs);
                    nodes[size_t(node)].worker(10 + gpu, gpu).kernel(ParallelModel::kAllReduce, {end - 500 * kUs, end});
                }
            }
            paths << nodes[size_t(node)].path();
        }
        Progress progress;
        const RunPtr run = openRun(paths, {}, progress);
        for (int node = 0; node < 3; ++node)
            QVERIFY(std::abs(run->trace.files[size_t(node)].clockShift + node * kMillisecond) < 40 * kUs);
    }

    void broadcastsPairByOrder_data() {
        QTest::addColumn<bool>("hasBarriers");
        QTest::addColumn<QString>("missing");
        QTest::addColumn<int>("unmatched");
        for (const bool hasBarriers : {true, false}) {
            QTest::addRow("whole %d", hasBarriers) << hasBarriers << "0" << 0;
            QTest::addRow("a late capture %d", hasBarriers) << hasBarriers << "deviceId = 1 and start = 4000000" << 1;
            QTest::addRow("an early end %d", hasBarriers) << hasBarriers << "deviceId = 1 and start = 94080000" << 1;
        }
        QTest::newRow("both") << true << "start = 0 or start = 94080000" << 2;
    }
    void broadcastsPairByOrder() {
        QFETCH(bool, hasBarriers);
        QFETCH(QString, missing);
        ExportBuilder builder;
        for (const int rank : {0, 1}) {
            Worker& w = builder.worker(10 + rank, rank);
            for (Nanos step = 0; step < 100 * kMillisecond; step += 10 * kMillisecond) {
                for (Nanos call = 0; call < 100 * kUs; call += 20 * kUs)
                    w.kernel("ncclDevKernel_Broadcast", Span{0, 10 * kUs}.shifted(step + call + rank * 4000 * kUs));
                if (hasBarriers)
                    w.kernel(ParallelModel::kAllReduce, Span{8000 * kUs, 9000 * kUs}.shifted(step));
            }
        }
        builder.sql("delete from CUPTI_ACTIVITY_KIND_KERNEL where " + missing);
        const RunPtr run = builder.open();
        int unmatched = 0;
        for (const CommCalls& calls : run->collectives.calls) {
            for (const CommCall& call : calls.list) {
                const Collective* collective = run->collectives.of(call);
                unmatched += collective ? 0 : 1;
                if (collective && call.kind == CommOp::Broadcast)
                    QCOMPARE(collective->lastStart - collective->firstStart, 4000 * kUs);
            }
        }
        QTEST(unmatched, "unmatched");
    }

    void aRootThatRunsAheadIsNotKeptWaitingInItsBroadcasts() {
        const ExplanationPtr explanation = explainFixture("ddp_behind");
        QCOMPARE(findingsOf(*explanation).value(0), "straggler collate");
        QVERIFY(explanation->verdict.headline.endsWith("in all-reduce."));
        QVERIFY(!explanation->warnings.join(' ').contains("No partner"));
        QCOMPARE(allOf(explainFixture("ddp_behind_ok")->analysis).count, int64_t(120));
    }

    void aGroupOfSendsAndReceivesIsAnAllToAll() {
        ExportBuilder builder;
        for (const int rank : {0, 1}) {
            Worker& w = builder.worker(10 + rank, rank);
            const auto call = [&w](const char* name, const QString& json = {}) {
                w.push(name, json);
                w.work(kUs);
                w.pop();
            };
            call("ncclGroupStart");
            for (const char* peer : {"0", "1"}) {
                const QString json =
                    QString(R"({"NCCL communicator ID":7,"Message size [bytes]":4096,"Peer rank":%1})").arg(peer);
                call("ncclSend", json);
                call("ncclRecv", json);
            }
            w.push("ncclGroupEnd");
            w.launch("ncclDevKernel_SendRecv", 50 * kUs);
            w.pop();
        }
        const auto [op, stats] = analyse(builder.open(), {}).comm.byOp().at(0);
        QCOMPARE(op, CommOp::AllToAll);
        QCOMPARE(stats.count, int64_t(1));
        QCOMPARE(stats.bytes, int64_t(4096));
    }

    void nvlinkSeriesAreAddedAndSplitByCollective() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        w.kernel("gemm", {0, 100});
        w.kernel(ParallelModel::kAllReduce, {100, 200});
        builder.sql("create table TARGET_INFO_GPU_METRICS as select 256 as typeId, 1 as metricId, 'NVLink RX Requests "
                    "User Data' as metricName "
                    "union select 256, 2, 'NVLink RX Responses User Data [Throughput %]'");
        builder.sql("create table GPU_METRICS(timestamp, typeId, metricId, value)");
        builder.sql(
            "insert into GPU_METRICS values (50, 256, 1, 1), (50, 256, 2, 2), (150, 256, 1, 10), (150, 256, 2, 30)");
        const RunPtr run = builder.open();
        const NvlinkUse use = nvlinkUse(*run, {{kAllTime}}).at(0);
        QCOMPARE(use.during.received.mean(), 40.0);
        QCOMPARE(use.outside.received.mean(), 3.0);
        QVERIFY(explain(run, {})->warnings.join(' ').contains("only one rank"));
    }

    void aRealCaptureGivesItsBlobsAndItsLateRank() {
        const ExplanationPtr explanation = explainFixture("tp2_straggler");
        QCOMPARE(findingsOf(*explanation).value(0), "straggler schedule");
        QCOMPARE(explanation->findings[0].rank, Index(1));
        QVERIFY(explanation->warnings.join(' ').contains("share one GPU"));
        QCOMPARE(allOf(analyse(explanation->analysis.run, {WindowChoice::All})).bytes, int64_t(104202248));
    }

    /// Two ranks ran six steps of known tensors on one H100, under Nsight Systems 2026.1 and NCCL 2.28.
    void aRealCaptureWithTraceNcclGivesItsSizes_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("the default levels") << "nccl_traced";
        QTest::newRow("all levels") << "nccl_traced_all";
    }
    void aRealCaptureWithTraceNcclGivesItsSizes() {
        QFETCH(QString, name);
        const RunPtr run = openFixture(name);
        const std::vector<std::pair<CommOp, int64_t>> step = {
            {CommOp::AllReduce, 4096 * 2},    {CommOp::AllReduce, 1000 * 4}, {CommOp::AllGather, 512 * 2},
            {CommOp::ReduceScatter, 300 * 8}, {CommOp::Broadcast, 100 * 8},  {CommOp::Reduce, 50 * 4},
            {CommOp::AllToAll, 128 * 4},      {CommOp::SendRecv, 700},       {CommOp::AllReduce, (10 + 20) * 4}};
        for (const CommCalls& calls : run->collectives.calls) {
            QCOMPARE(calls.list.size(), 6 * step.size());
            for (const auto& expected : step) {
                QCOMPARE(
                    std::count_if(calls.list.begin(), calls.list.end(),
                                  [&](const CommCall& call) { return std::pair(call.kind, call.bytes) == expected; }),
                    6);
            }
            QCOMPARE(calls.communicators.size(), size_t(1 + 2));
        }
        QCOMPARE(run->trace.processes[run->trace.devices[1].process].memberships.at(0).rank, 1);
    }

    void sendsWithoutPeersAreNotTakenForAnAllToAll() {
        const RunPtr run =
            openPath(editedCopy("nccl_traced", {"delete from NVTX_EVENTS where jsonText like '%\"Peer\"%'"}));
        for (const CommCall& call : run->collectives.calls[0].list)
            QVERIFY(call.kind != CommOp::AllToAll);
    }

    void everyFormOfASizeIsRead_data() {
        QTest::addColumn<QString>("payload");
        QTest::addColumn<qint64>("bytes");
        QTest::newRow("up to NCCL 2.24") << R"({"Bytes":4096,"Root":0})" << qint64(4096);
        QTest::newRow("a named type") << R"({"Count":100,"Datatype":"ncclFloat8e4m3","Hash":7})" << qint64(100);
        QTest::newRow("an unknown type") << R"({"Count":100,"Datatype":"ncclFloat4","Hash":7})"
                                         << qint64(NcclPayload::kAbsent);
        QTest::newRow("no type's id") << R"({"Count":100,"Datatype":0,"Hash":7})" << qint64(NcclPayload::kAbsent);
        QTest::newRow("too many") << R"({"Count":9223372036854775807,"Datatype":"ncclInt64"})"
                                  << qint64(NcclPayload::kAbsent);
    }
    void everyFormOfASizeIsRead() {
        QFETCH(QString, payload);
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        w.push("ncclBroadcast", payload);
        w.launch("ncclDevKernel_Broadcast_RING_LL", 50 * kUs);
        w.pop();
        QTEST(qint64(builder.open()->collectives.calls[0].list.at(0).bytes), "bytes");
    }

    void communicatorIdsKeepAllSixtyFourBits() {
        QCOMPARE(parseNcclJson(R"({"NCCL communicator ID":17515196946752751807})")[NcclFields::Communicator],
                 17515196946752751807U);
    }

    void theLinkIsNotBlamedForOtherFaults_data() {
        QTest::addColumn<QString>("kind");
        QTest::newRow("helper") << "gpu_bound";
        QTest::newRow("two_slow_gpus") << "straggler";
        QTest::newRow("moe_imbalance") << "imbalance";
        QTest::newRow("pipeline8") << "pipeline_bubble";
        QTest::newRow("pp_ring") << "pipeline_bubble";
        QTest::newRow("ddp_hostbound") << "launch_bound";
    }
    void theLinkIsNotBlamedForOtherFaults() {
        QTEST(QString(explainFixture(QTest::currentDataTag())->findings.at(0).kind), "kind");
    }
};

QTEST_GUILESS_MAIN(TestCollectives)
#include "test_collectives.moc"
