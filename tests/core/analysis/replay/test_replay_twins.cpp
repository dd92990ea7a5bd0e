#include "tests/support/diagnosis.h"
#include "tests/support/files.h"
#include "tests/support/predictions.h"

using namespace nsx;
using namespace nsx::test;

namespace {

Analysis analysisOfTwin(const QString& name) {
    return analyse(openFixture("twins/" + name), {});
}

QString editsOf(const Plan& plan) {
    QStringList edits;
    for (const PlannedFix& fix : plan)
        edits << textOf(fix.edits);
    return edits.join(' ');
}

} // namespace

class TestReplayTwins : public QObject {
    Q_OBJECT

private slots:
    /// Prints the errors that docs/what-if.md gives.
    void predictionsComeTrueOnRealTwins() {
        std::map<bool, std::vector<double>> errors;
        for (const QString& line : QString(readFile(sourcePath("data/twins.tsv"))).trimmed().split('\n').mid(1)) {
            const QStringList cells = line.split('\t');
            const bool isUntraced = cells[1] == "untraced";
            const double truth =
                isUntraced ? cells[2].toDouble() * 1000 : analysisOfTwin(cells[2]).classes.at(0).mean / kMicrosecond;
            const double error = 100 * std::abs(microsAfter(analysisOfTwin(cells[0]), cells[1]) / truth - 1);
            QVERIFY2(error < 10, qPrintable(line + ": " + QString::number(error)));
            errors[isUntraced].push_back(error);
        }
        for (const auto& [isUntraced, all] : errors) {
            qInfo("%s: %zu pairs, median %.1f%%, worst %.1f%%", isUntraced ? "untraced" : "traced", all.size(),
                  medianOf(all), *std::max_element(all.begin(), all.end()));
            QVERIFY(medianOf(all) < 3);
        }
    }

    void thePlanTakesTheFixesInTheirBestOrder() {
        const ExplanationPtr explanation = explainFixture("twins/both");
        QCOMPARE(editsOf(explanation->plan), "remove:detokenize remove:nan_check graphs overlap");
        QVERIFY(explanation->plan[0].after.step == explanation->findings.at(0).fix.step);
        QVERIFY(explanation->plan[1].after.step ==
                predictionOf(explanation->analysis, "remove:nan_check,remove:detokenize").step);
        QVERIFY(explanation->verdict.outlook.contains("to about 5.97 ms, then limited by launching"));
    }

    void aLaunchBoundVerdictSaysWhatTheProfilerCosts() {
        QVERIFY(explainFixture("twins/eager")
                    ->verdict.outlook.contains(
                        "Without the profiler, which slows each launch, it probably takes about 2.83 ms"));
    }

    void aKernelBehindTheHostIsNotOnThePath() {
        const Analysis hidden = analysisOfTwin("hidden_kv1k");
        QVERIFY(microsOnPath(hidden, Part::Attention) < 30);
        QVERIFY(microsOnPath(hidden, Part::Host) > 2900);
        QVERIFY(microsOnPath(analysisOfTwin("hidden_kv16k"), Part::Attention) > 5300);
    }

    /// The modelled faults are planted in a healthy step, whose length is known.
    void eachKindOfFindingPredictsItsMendedStep_data() {
        QTest::addColumn<QString>("edits");
        QTest::addColumn<double>("micros");
        QTest::newRow("async_detok") << "remove:detokenize" << 5050.0;
        QTest::newRow("prefetch_thread") << "remove:detokenize" << 5160.0;
        QTest::newRow("gc_200ms") << "remove:gc" << 5160.0;
        QTest::newRow("jit") << "scale:load=0" << 5160.0;
        QTest::newRow("profiler_stall") << "scale:profiler=0" << 5160.0;
        QTest::newRow("graph_miss") << "graphs" << 5160.0;
        QTest::newRow("graph_update") << "norebuild" << 5130.0;
        QTest::newRow("graph_launch") << "overlap" << 5120.0;
        QTest::newRow("clock_drop") << "scale:gpu=0.848" << 5160.0;
        QTest::newRow("cpu_quota") << "unthrottled" << 4400.0;
        QTest::newRow("two_slow_gpus") << "punctual" << 5070.0;
        QTest::newRow("pp_ring") << "fill" << 5160.0;
        QTest::newRow("chunked") << "none" << 5160.0;
    }
    void eachKindOfFindingPredictsItsMendedStep() {
        QFETCH(QString, edits);
        QFETCH(double, micros);
        const Prediction fix = explainFixture(QTest::currentDataTag())->findings.at(0).fix;
        QCOMPARE(textOf(fix.edits), edits);
        QVERIFY_NEAR(fix.step.value_or(0) / kMicrosecond, micros, micros * 0.03);
    }
};

QTEST_GUILESS_MAIN(TestReplayTwins)
#include "test_replay_twins.moc"
