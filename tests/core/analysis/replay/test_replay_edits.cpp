#include "core/analysis/replay/scaling.h"
#include "core/compare/comparison.h"
#include "tests/support/decoder_model.h"
#include "tests/support/predictions.h"

using namespace nsx;
using namespace nsx::test;

namespace {

/// Twenty steps that each end in a synchronization. The first, which has no gap before it, is left out.
Analysis analysisOfSteps(const std::function<void(Worker&)>& body) {
    ExportBuilder builder;
    Worker& w = builder.worker(10);
    for (int step = 0; step < 20; ++step) {
        w.push("decode_step");
        body(w);
        w.sync();
        w.pop();
    }
    const RunPtr run = builder.open();
    return analyse(run, choiceOf(run->trace, {run->steps.list.at(1).span.start, run->steps.list.back().span.end}));
}

/// 25 µs of the host for each kernel of 10 µs.
void launchEagerly(Worker& w, int count) {
    for (int i = 0; i < count; ++i) {
        w.work(20 * kMicrosecond);
        w.launch("gemm", 10 * kMicrosecond);
    }
}

void workIn(Worker& w, const QString& range, Nanos time) {
    w.push(range);
    w.work(time);
    w.pop();
}

} // namespace

class TestReplayEdits : public QObject {
    Q_OBJECT

private slots:
    void editsAreReadBackAsTheyAreWritten() {
        for (const char* text :
             {"none", "graphs,overlap,pinned,pinned=12.5,untraced", "tp=4,allreduce=6.2us,link=50",
              R"(remove:a\,tp=2,scale:host:aten::mm\, c=2=0.25,nosync,nosync:x\\,scale:mlp_up=0.0001)"})
            QCOMPARE(textOf(parseEdits(text)), text);
        QCOMPARE(parseEdits("remove:a, b=1, graphs").at(0).target, "a, b=1");
        QCOMPARE(parseEdits(Edit{Edit::Remove, "a\\,link"}.text()).at(0).target, "a\\,link");
        QCOMPARE(parseEdits("allreduce=0.01ms").at(0).value, 10'000.0);
    }

    void aWrongEditNamesTheNearest_data() {
        QTest::addColumn<QString>("edits");
        QTest::addColumn<QString>("help");
        QTest::newRow("edit") << "graph"
                              << "are: `graphs`";
        QTest::newRow("category") << "scale:atention=0.5"
                                  << "are: `attention`";
        QTest::newRow("range") << "remove:detokenise"
                               << "are: `detokenize`";
        QTest::newRow("range of a factor") << "scale:host:token=2"
                                           << "are: `detokenize`";
        QTest::newRow("after a factor") << "scale:host:detokenize=2,grphs"
                                        << "are: `graphs`";
        for (const char* edits : {"scale:gemm", "scale:gemm=-1", "scale:gemm=nan", "scale:gemm=1e9", "tp=1.5", "tp=0",
                                  "allreduce=6", "link=0", "graphs=2", "remove:"})
            QTest::newRow(edits) << edits << "Write it as";
        QTest::newRow("too many") << QStringList(65, "scale:gemm=1000").join(',') << "over 64";
    }
    void aWrongEditNamesTheNearest() {
        QFETCH(QString, edits);
        QFETCH(QString, help);
        const QString error = errorOf([&] { requireRanges(*openFixture("tp1_host"), parseEdits(edits)); });
        QVERIFY2(error.contains(help), qPrintable(error));
    }

    void aGraphCostsOneLaunchAndItsKernels() {
        const Analysis analysis = analysisOfSteps([](Worker& w) { launchEagerly(w, 100); });
        QVERIFY_NEAR(microsAfter(analysis, "none"), 100 * 25 + 10 + 1, 0.1);
        QVERIFY_NEAR(microsAfter(analysis, "graphs"), 100 * 1.25 + 100 * 10 + 99 * 0.5 + 1, 0.1);
        QVERIFY_NEAR(microsAfter(analysis, "graphs,untraced"), 10 + 100 * 10 + 99 * 0.5 + 1, 0.1);
        // 9.5 µs would be over 37% of a launch.
        QVERIFY_NEAR(microsAfter(analysis, "untraced"), 100 * 25 * 0.63 + 10 + 1, 0.1);
        QVERIFY_NEAR(microsAfter(analysis, "scale:gemm=0.5"), 100 * 25 + 5 + 1, 0.1);
    }

    void namedWorkAndWaitsCutAGraphUntilTheyAreRemoved() {
        const Analysis analysis = analysisOfSteps([](Worker& w) {
            launchEagerly(w, 40);
            w.push("nan_check");
            w.sync();
            workIn(w, "log_1", 2 * kMillisecond);
            w.pop();
            launchEagerly(w, 40);
        });
        const double half = 40 * 1.25 + 40 * 10 + 39 * 0.5 + 1;
        QVERIFY_NEAR(microsAfter(analysis, "graphs"), 2 * half + 2000, 21);
        QVERIFY_NEAR(microsAfter(analysis, "graphs,remove:log_7"), 2 * half, 21);
        QVERIFY_NEAR(microsAfter(analysis, "graphs,remove:nan_check"), 80 * 1.25 + 80 * 10 + 79 * 0.5 + 1, 0.1);
        QVERIFY_NEAR(microsAfter(analysis, "nosync"), 80 * 25 + 2000 + 10 + 1, 0.1);
    }

    void anOverlappedFetchLeavesTheLongerSide() {
        for (const int host : {1000, 7000}) {
            const Analysis analysis = analysisOfSteps([host](Worker& w) {
                workIn(w, "detokenize", host * kMicrosecond);
                w.launch("gemm", 4 * kMillisecond);
            });
            QVERIFY_NEAR(microsAfter(analysis, "overlap"), std::max(4000, host + 6), 1.5);
        }
    }

    void aRemovedRangeTakesItsKernelsAlong() {
        const Analysis analysis = analysisOfSteps([](Worker& w) {
            w.launch("gemm", 4 * kMillisecond);
            w.push("metrics");
            w.launch("gemm", kMillisecond);
            w.pop();
        });
        QVERIFY_NEAR(microsAfter(analysis, "remove:metrics"), 4006, 0.1);
        QVERIFY_NEAR(microsAfter(analysis, "scale:host:metrics=0"), 5006, 0.1);
        QVERIFY_NEAR(microsAfter(analysis, "scale:gpu:metrics=0.5"), 4506, 0.1);
        QVERIFY(predictionOf(analysis, "scale:moe=0").assumptions.at(0).contains("finds nothing to change"));
    }

    void aPinnedCopyIsFasterAndLetsTheHostGoOn() {
        const Analysis analysis = analysisOfSteps([](Worker& w) {
            w.push("load_kv");
            const Span copy = {w.host + 10 * kMicrosecond, w.host + 8010 * kMicrosecond};
            w.copy(copy, 48'000'000, CopyKind::HtoD, Worker::Pageable, w.call("cudaMemcpyAsync", {w.host, copy.end}));
            w.host = w.gpu = copy.end;
            w.sync();
            w.pop();
            workIn(w, "prepare", 1500 * kMicrosecond);
            w.launch("gemm", kMillisecond);
        });
        QVERIFY_NEAR(microsAfter(analysis, "pinned=12"), 10 + 4000 + 1000 + 1, 2);
        QVERIFY_NEAR(microsAfter(analysis, "pinned=48"), 10 + 1500 + 5 + 1000 + 1, 2);
        // A GPU that is not known is taken to have PCIe 4.
        QVERIFY_NEAR(microsAfter(analysis, "pinned"), 10 + 48'000.0 / 24 + 1000 + 1, 2);
    }

    void tensorParallelismSplitsTheLayersAboveTheirFixedCost() {
        const Analysis analysis = DecoderModel().explained()->analysis;
        const double whole = analysis.classes.at(0).mean / kMicrosecond;
        // Of a layer's 82 µs, five kernels keep 4 µs each.
        const double atTwo = whole - 4 * (82 - 20) / 2.0;
        QVERIFY_NEAR(microsAfter(analysis, "tp=2,scale:comm=0"), atTwo, 1);
        QVERIFY_NEAR(microsAfter(analysis, "tp=2,allreduce=9.5us"), atTwo + 8 * 10, 1);
        // 8 tokens of 1,000 numbers are 16 kB, which take 16 µs beyond the 25 µs of a slow link.
        QVERIFY_NEAR(microsAfter(analysis, "tp=2,link=1"), atTwo + 8 * 41.5, 1);
        QVERIFY_NEAR(microsAfter(analysis, "scale:mlp_up=0.5"), whole - 4 * 10, 1);
        QVERIFY(predictionOf(analysis, "tp=4").assumptions.join(' ').contains("10 heads cannot be split evenly"));

        const Scaling scaling = scalingOf(analysis);
        QCOMPARE(scaling.points.size(), size_t(4));
        QVERIFY(scaling.points[0].isMeasured && !scaling.points[1].isMeasured);
        QVERIFY_NEAR(scaling.points[1].tokensASecondAGpu.value_or(0), 8 * 1e6 / microsAfter(analysis, "tp=2") / 2,
                     0.01);
    }

    void attentionShrinksNoFurtherThanItsKvHeads() {
        DecoderModel decoder;
        decoder.config["num_key_value_heads"] = 1;
        const Analysis analysis = decoder.explained()->analysis;
        QVERIFY_NEAR(microsAfter(analysis, "tp=2,scale:comm=0"),
                     analysis.classes.at(0).mean / kMicrosecond - 4 * (42 - 16) / 2.0, 1);
    }

    void measuredAllReducesAreNotAddedAgain() {
        const ExplanationPtr one = DecoderModel{.fixed = 4}.explained();
        const ExplanationPtr two = DecoderModel{.ranks = 2, .fixed = 4}.explained();
        const double measured = two->analysis.classes.at(0).mean / kMicrosecond;
        QVERIFY_NEAR(microsAfter(two->analysis, "tp=2"), measured, 0.1);
        QVERIFY_NEAR(microsAfter(two->analysis, "allreduce=13us"), measured + 8 * 10, 1);
        QVERIFY_NEAR(microsAfter(two->analysis, "tp=1"), measured + 4 * 31 - 8 * 3, 1);

        const ComparisonPtr comparison = compare(one, two);
        QVERIFY(comparison->projection.value_or(Prediction()).step == predictionOf(one->analysis, "tp=2").step);
        QVERIFY(comparison->verdict.outlook.contains("Projected from A alone"));
        QVERIFY(!compare(one, one)->projection);
    }

    void aPipelinesTokensAreSharedByAllItsStages() {
        for (const int firstStage : {4, 2, 12}) {
            const Analysis analysis = DecoderModel{.earlierStages = {firstStage}}.explained()->analysis;
            QVERIFY_NEAR(scalingOf(analysis).points.at(0).tokensASecondAGpu.value_or(0),
                         8 * 1e9 / analysis.classes.at(0).mean / 2, 0.01);
        }
    }

    void withoutLayersThereIsNoProjection() {
        const Analysis analysis = analysisOfSteps([](Worker& w) { w.launch("gemm", kMillisecond); });
        QVERIFY(predictionOf(analysis, "tp=2").refusal.english().contains("transformer's layers"));
        QVERIFY(scalingOf(analysis).points.empty());
    }
};

QTEST_GUILESS_MAIN(TestReplayEdits)
#include "test_replay_edits.moc"
