#include "tests/support/diagnosis.h"
#include "tests/support/parallel_model.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

class TestFindings : public QObject {
    Q_OBJECT
private slots:
    void aStatementKeepsItsFiguresAndLeavesNamesAlone() {
        const Statement statement = {"%2 in %1.", figure::Name{"100%1"},
                                     Statement::list({{"%1", figure::Time{1500}}, {"%1", figure::Count{2, "call"}}})};
        QCOMPARE(statement.text(), "1.50 µs and 2 calls in `100%1`.");
        QCOMPARE(statement.figures<figure::Time>().at(0).nanos, 1500.0);
    }

    void theTopFindingNamesTheKnownCause_data() {
        QTest::addColumn<QString>("finding");
        QTest::addColumn<int>("fewestSteps");
        QTest::addColumn<int>("mostSteps");
        QTest::newRow("tp1_eager") << "launch_bound" << 28 << 35;
        QTest::newRow("tp1_host") << "host_bound detokenize" << 30 << 32;
        QTest::newRow("tp1_spike") << "slow_steps gc" << 58 << 60;
        QTest::newRow("tp1_malloc") << "alloc_stall workspace" << 30 << 32;
        QTest::newRow("tp1_pageable") << "copy_bound load_kv" << 30 << 32;
        QTest::newRow("train_starved") << "host_bound next_batch" << 11 << 13;
        QTest::newRow("offload_overlap") << "gpu_bound attention" << 7 << 10;
        // Modelled situations that fool a simple rule
        QTest::newRow("idle_short") << "gpu_bound gemm" << 100 << 156;
        QTest::newRow("gc_200ms") << "slow_steps gc" << 125 << 130;
        QTest::newRow("drift") << "gpu_bound gemm" << 195 << 200;
        QTest::newRow("lazy_late") << "slow_steps gc" << 95 << 100;
        QTest::newRow("startup_weights") << "gpu_bound gemm" << 17 << 20;
        QTest::newRow("piecewise") << "host_bound" << 56 << 60;
        QTest::newRow("nested_vllm") << "gpu_bound gemm" << 58 << 60;
        QTest::newRow("nested_train") << "gpu_bound gemm" << 38 << 40;
        QTest::newRow("async_detok") << "host_bound detokenize" << 78 << 80;
        QTest::newRow("prefetch_thread") << "host_bound detokenize" << 78 << 80;
    }
    void theTopFindingNamesTheKnownCause() {
        QFETCH(int, fewestSteps);
        QFETCH(int, mostSteps);
        const ExplanationPtr explanation = explainFixture(QTest::currentDataTag());
        QTEST(findingsOf(*explanation).value(0), "finding");
        const auto steps = int(explanation->analysis.classes.at(0).steps.size());
        QVERIFY2(fewestSteps <= steps && steps <= mostSteps, qPrintable(QString::number(steps)));
        double claimed = 0;
        for (const Finding& finding : explanation->findings)
            claimed += finding.percent;
        QVERIFY(claimed <= 100);
    }

    void theRecoverableTimeIsWonInTheMendedTwin_data() {
        QTest::addColumn<QString>("twin");
        QTest::addColumn<QString>("kind");
        QTest::newRow("tp1_eager") << "tp1_graph"
                                   << "launch_bound";
        QTest::newRow("tp1_host") << "tp1_graph"
                                  << "host_bound";
        QTest::newRow("tp1_malloc") << "tp1_graph"
                                    << "alloc_stall";
        QTest::newRow("tp1_pageable") << "tp1_graph"
                                      << "copy_bound";
        QTest::newRow("tp1_big_sync") << "tp1_big_eager"
                                      << "sync_stall";
        QTest::newRow("offload_serial") << "offload_overlap"
                                        << "copy_bound";
        QTest::newRow("train_starved") << "train"
                                       << "host_bound";
    }
    void theRecoverableTimeIsWonInTheMendedTwin() {
        QFETCH(QString, twin);
        QFETCH(QString, kind);
        const ExplanationPtr faulty = explainFixture(QTest::currentDataTag());
        const auto finding = std::find_if(faulty->findings.begin(), faulty->findings.end(),
                                          [&](const Finding& f) { return f.kind == kind; });
        QVERIFY(finding != faulty->findings.end());
        const Analysis mended = explainFixture(twin)->analysis;
        const double predicted =
            (faulty->analysis.length() - finding->recoverable.value_or(0)) / double(faulty->analysis.steps.size());
        const double measured = mended.length() / double(mended.steps.size());
        qInfo("predicted %.3f ms a step, measured %.3f ms", predicted / 1e6, measured / 1e6);
        QVERIFY(std::abs(predicted / measured - 1) < 0.2);
    }

    void slowStepsGiveTheirPeriod() {
        QVERIFY(textsOf(explainFixture("tp1_spike")->findings.at(0).evidence).contains("It recurs every 13 steps."));
    }

    void nobodyWhoUsesGraphsIsToldToUseThem() {
        QVERIFY(explainFixture("tp1_eager")->findings.at(0).advice.join(' ').contains("as a CUDA graph"));
        const ExplanationPtr withGraphs = explainFixture("tp1_graph");
        QVERIFY(!withGraphs->findings.empty());
        for (const Finding& finding : withGraphs->findings)
            QVERIFY(!finding.advice.join(' ').contains("as a CUDA graph"));
    }

    void theOsCallBehindHostTimeIsNamed() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int i = 0; i < 8; ++i) {
            w.push("step");
            w.range("poll_queue", {w.host, w.host + 3 * kMillisecond});
            builder.insert(
                "OSRT_API", "start, end, globalTid, nameId",
                {qint64(w.host), qint64(w.host + 3 * kMillisecond), w.globalTid(), builder.stringId("nanosleep")});
            w.work(3 * kMillisecond);
            w.launch("gemm", kMillisecond);
            w.sync();
            w.pop();
        }
        const ExplanationPtr explanation = explain(builder.open(), {});
        QCOMPARE(findingsOf(*explanation), QStringList("host_bound poll_queue"));
        QCOMPARE(explanation->findings[0].recoverable, 24e6);
        QVERIFY(textsOf(explanation->findings[0].evidence)
                    .join(' ')
                    .contains("100% of that time the launching thread is in `nanosleep`"));
    }

    void aSlowLinkIsCommBound_data() {
        QTest::addColumn<int>("bytes");
        QTest::addColumn<QString>("title");
        QTest::newRow("small messages") << 4096 << "All-reduce is latency-bound";
        QTest::newRow("large messages") << 8'000'000 << "All-reduce is bandwidth-bound";
    }
    void aSlowLinkIsCommBound() {
        QFETCH(int, bytes);
        ExportBuilder builder;
        ParallelModel{.workers = {&builder.worker(10, 0), &builder.worker(11, 1)},
                      .transfer = 400 * kMicrosecond,
                      .payload = QString(R"({"NCCL communicator ID": 7, "Message size [bytes]": %1})").arg(bytes)}
            .run(10);
        const ExplanationPtr explanation = explain(builder.open(), {});
        QCOMPARE(findingsOf(*explanation), QStringList("comm_bound allreduce"));
        QTEST(explanation->findings[0].title, "title");
        QCOMPARE(explanation->findings[0].recoverable, 10 * 4 * 400e3);
        QVERIFY(explanation->ruledOut.contains("host work (0%)") && !explanation->ruledOut.contains("transfer"));
    }

    void aFastLinkIsRuledOut() {
        ExportBuilder builder;
        ParallelModel{.workers = {&builder.worker(10, 0), &builder.worker(11, 1)}, .transfer = 10 * kMicrosecond}.run(
            10);
        const ExplanationPtr explanation = explain(builder.open(), {});
        QCOMPARE(findingsOf(*explanation), QStringList("gpu_bound gemm"));
        // 10 µs of every 510, less a little for launching.
        QVERIFY2(explanation->ruledOut.contains(QRegularExpression(R"(transfer \((1\.9|2\.0)%\))")),
                 qPrintable(explanation->ruledOut));
    }

    void nothingIsRuledOutWithoutLaunches() {
        QVERIFY(explainFixture("tp1_host")->ruledOut.contains("allocation"));
        QCOMPARE(explain(openPath(editedCopy("tp1_host", {"drop table CUPTI_ACTIVITY_KIND_RUNTIME"})), {})->ruledOut,
                 QString());
    }

    void loadingInEveryStepIsALoadStall_data() {
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("finding");
        QTest::newRow("code") << "cuModuleLoadData"
                              << "load_stall jit";
        QTest::newRow("graphs") << "cudaGraphInstantiate_v12000"
                                << "graph_rebuild cudaGraphInstantiate";
    }
    void loadingInEveryStepIsALoadStall() {
        QFETCH(QString, call);
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int i = 0; i < 8; ++i) {
            w.push("step");
            w.push("jit");
            w.call(call, {w.host, w.host + 2 * kMillisecond});
            w.work(2 * kMillisecond);
            w.pop();
            w.launch("gemm", kMillisecond);
            w.sync();
            w.pop();
        }
        const ExplanationPtr explanation = explain(builder.open(), {});
        QTEST(findingsOf(*explanation).join(';'), "finding");
        // Only the first step is warm-up.
        QCOMPARE(explanation->findings[0].recoverable, 7 * 2e6);
    }

    void oneKernelStillGetsASensibleVerdict() {
        ExportBuilder builder;
        builder.worker(10).launch("gemm", kMillisecond);
        const ExplanationPtr explanation = explain(builder.open(), {});
        QCOMPARE(findingsOf(*explanation), QStringList("gpu_bound gemm"));
        QVERIFY(explanation->verdict.context.contains("No steps were found"));
    }
};

QTEST_GUILESS_MAIN(TestFindings)
#include "test_findings.moc"
