#include "tests/support/made_summary.h"

#include <QTest>

#include <random>

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr std::nullopt_t kUnlabelled = std::nullopt;

/// Steps of 8, 5, 4 and 4 ms.
std::vector<RunSummary> fourSizes() {
    return {madeSummary("tp1", 1, 8), madeSummary("tp2", 2, 4, 1), madeSummary("tp4", 4, 2, 2),
            madeSummary("tp8", 8, 1, 3)};
}

QString warningsOf(const Sweep& sweep) {
    return sweep.warnings.join('\n');
}

RunSummary asCopies(RunSummary run) {
    run.job.replicas = run.ranks;
    return run;
}

} // namespace

class TestSweep : public QObject {
    Q_OBJECT
private slots:
    void theFiguresFollowFromTheSteps() {
        const Sweep sweep = sweepOf(fourSizes());
        QCOMPARE(sweep.rows[1].speedup, 1.6);
        QCOMPARE(sweep.rows[1].tokensASecond(), 1'600.0);
        QCOMPARE(sweep.rows[1].tokensASecondAGpu(), 800.0);
        QCOMPARE(sweep.rows[1].efficiencyPercent, 80.0);
        QCOMPARE(sweep.rows[3].efficiencyPercent, 25.0);
        QVERIFY(!sweep.rows[0].efficiencyPercent);
        QCOMPARE(sweep.verdict.headline,
                 "`tp4` is best for latency (4.00 ms a decode step) and `tp1` for cost (1,000 tokens a second a GPU); "
                 "scaling stops at 2 GPUs, mostly because of communication.");
        QVERIFY_HAS(sweep.verdict.outlook,
                    "1.25× the throughput of `tp2` on 2× the GPUs: a step loses 1.50 ms to communication.");
        QVERIFY_HAS(sweep.verdict.outlook, "`tp8` is as fast as `tp4`");
        QCOMPARE(sweep.warnings, QStringList());
    }

    void anyRunCanBeTheReference() {
        const Sweep sweep = sweepOf(fourSizes(), 1);
        QCOMPARE(sweep.rows[0].speedup, 0.625);
        QCOMPARE(sweep.rows[2].efficiencyPercent, 62.5);
        QCOMPARE(sweep.verdict.headline, sweepOf(fourSizes()).verdict.headline);
    }

    void eachBatchSizeScalesAgainstItself() {
        const Sweep sweep =
            sweepOf({madeSummary("tp1_bs8", 1, 8), madeSummary("tp2_bs8", 2, 4, 0, 4),
                     madeSummary("tp1_bs64", 1, 20, 0, 0, 64), madeSummary("tp2_bs64", 2, 10, 2.5, 0, 64)});
        QCOMPARE(sweep.rows[3].efficiencyPercent, 80.0);
        QCOMPARE(sweep.rows[3].scaledFrom, 2U);
        QVERIFY_HAS(sweep.verdict.headline,
                    "for work like `tp1_bs8`, scaling stops at 1 GPU, mostly because of idle time.");
        QVERIFY_HAS(sweep.verdict.outlook, "holds up to 2 GPUs for `tp2_bs64`");
    }

    void oneBadRunDoesNotStopTheScaling() {
        const Sweep sweep =
            sweepOf({madeSummary("tp1", 1, 8), madeSummary("tp2", 2, 4, 0, 5), madeSummary("tp4", 4, 2, 0.5)});
        QVERIFY_HAS(sweep.verdict.headline, "scaling holds up to 4 GPUs at 80% efficiency");
    }

    void runsThatDifferInMoreThanGpusAreNoSeries() {
        RunSummary half = madeSummary("b", 2, 4, 4);
        addOptions(half.settings, {"serve", "--tp", "2", "--dtype", "half", "--port", "2"});
        RunSummary full = madeSummary("a", 1, 8);
        addOptions(full.settings, {"serve", "--tp=1", "--dtype", "float", "--port", "1"});
        for (const auto& runs : {std::vector{full, half},
                                 {madeSummary("graphs_tp1", 1, 8), madeSummary("eager_tp2", 2, 4, 4)},
                                 {madeSummary("tp1", 1, 8), madeSummary("tp2", 2, 4, 4, 0, 64)}}) {
            const Sweep sweep = sweepOf(runs);
            QVERIFY(!sweep.verdict.headline.contains("scaling"));
            QVERIFY_HAS(warningsOf(sweep), "No two runs differ in their number of GPUs alone");
        }
        QCOMPARE(settingsText(sweepOf({full, half}).rows[1].settings), "tp=2 dtype=half");
    }

    void anotherModelOfTheSameDepthIsNoSeries() {
        QCOMPARE(sweepOf({madeSummary("alone", 1, 8), madeSummary("pair", 2, 5, 1)}).series.size(), 1U);
        QVERIFY(sweepOf({madeSummary("small", 1, 8), madeSummary("large", 4, 8, 1)}).series.empty());
        const Sweep bySize = sweepOf({madeSummary("llama-8b", 1, 8), madeSummary("llama-13b", 4, 4, 1)});
        QVERIFY(bySize.series.empty() && !bySize.rows[1].efficiencyPercent);
        QVERIFY_HAS(bySize.verdict.caveat, "not of one model");
        std::vector<RunSummary> served = {madeSummary("tp1", 1, 8), madeSummary("tp4", 4, 4, 1)};
        addOptions(served[0].settings, {"vllm", "serve", "org/small"});
        addOptions(served[1].settings, {"vllm", "serve", "org/large"});
        QVERIFY(sweepOf(served).series.empty());
    }

    void sglangsCopiesOfTheAttentionAddNoGpus() {
        RunSummary run = madeSummary("a", 4, 8, 2);
        addOptions(run.settings, {"python3", "--tp", "4", "--dp", "4", "--enable-dp-attention"});
        QCOMPARE(sweepOf({run}).rows[0].gpus(), 4U);
        QCOMPARE(sweepOf({run}).rows[0].tokensASecondAGpu(), 800.0);
    }

    void onlyTheWholeBatchMakesARunCheaper_data() {
        QTest::addColumn<QString>("other");
        QTest::addColumn<int>("cheapest");
        QTest::newRow("mbs1_gbs64") << "mbs4_gbs64" << 0;
        QTest::newRow("mbs1_gbs16") << "mbs1_gbs64" << 1;
        QTest::newRow("B200") << "B300" << 0;
        QTest::newRow("mbs1") << "mbs4" << -1;
        QTest::newRow("bs8_seq512") << "bs8_seq4096" << -1;
        QTest::newRow("max-num-seqs-8") << "max-num-seqs-64" << -1;
    }
    void onlyTheWholeBatchMakesARunCheaper() {
        QFETCH(QString, other);
        const Sweep sweep = sweepOf({madeSummary(QTest::currentDataTag(), 1, 8, 0, 0, kUnlabelled),
                                     madeSummary(other, 1, 10, 0, 0, kUnlabelled)});
        QTEST(sweep.cheapest ? int(*sweep.cheapest) : -1, "cheapest");
    }

    void copiesOfTheModelAddTheirOwnWork() {
        const RunSummary one = madeSummary("1gpu", 1, 9, 0, 0, kUnlabelled);
        const Sweep ownBatches = sweepOf({one, asCopies(madeSummary("4gpu", 4, 9, 1, 0, kUnlabelled))});
        QCOMPARE(ownBatches.rows[1].efficiencyPercent, 90.0);
        const Sweep oneBatch = sweepOf({one, asCopies(madeSummary("4gpu", 4, 2.25, 0.75, 0, kUnlabelled))});
        QCOMPARE(oneBatch.rows[1].efficiencyPercent, 75.0);
        const Sweep served = sweepOf({madeSummary("dp1", 1, 8), madeSummary("dp2", 2, 8, 2)});
        QCOMPARE(served.rows[1].tokensASecond(), 1'600.0);
        QCOMPARE(served.rows[1].efficiencyPercent, 80.0);
        QCOMPARE(served.warnings, QStringList());
    }

    void aNameCorrectsASplitThatTheTraceTookForCopies() {
        const RunSummary one = madeSummary("one", 1, 8);
        QVERIFY_HAS(warningsOf(sweepOf({one, asCopies(madeSummary("two", 2, 4, 1))})), "seem to hold copies");
        QCOMPARE(sweepOf({one, asCopies(madeSummary("tp2", 2, 4, 1))}).rows[1].tokensASecond(), 1'600.0);
    }

    void ranksThatWereNotCapturedCostToo() {
        RunSummary named = madeSummary("tp8", 1, 1, 1);
        RunSummary unnamed = madeSummary("many", 1, 1, 1);
        named.job = unnamed.job = {};
        const Sweep sweep = sweepOf({madeSummary("tp1", 1, 8), named, unnamed, madeSummary("tp2", 1, 9)});
        QCOMPARE(sweep.rows[1].tokensASecondAGpu(), 500.0);
        QVERIFY(!sweep.rows[2].tokensASecondAGpu());
        QCOMPARE(sweep.rows[3].gpus(), 1U);
        QCOMPARE(sweep.cheapest, 0U);
        QVERIFY_HAS(warningsOf(sweep), "Only one rank of `many`");
        QVERIFY_HAS(warningsOf(sweep), "The settings of `tp2` speak of more ranks");
    }

    void aSharedGpuSaysNothingOfScaling() {
        std::vector<RunSummary> runs = fourSizes();
        runs[1].sharesGpus = true;
        QVERIFY(!sweepOf(runs).verdict.headline.contains("scaling"));
    }

    void withoutLabelsTheCostRestsOnNamesOrIsNotGiven() {
        const RunSummary little = madeSummary("bs1", 1, 4, 0, 0, kUnlabelled);
        const Sweep byNames = sweepOf({little, madeSummary("bs8", 1, 8, 0, 0, kUnlabelled)});
        QVERIFY_HAS(byNames.verdict.headline, "`bs8` for cost (1,000 sequences a second a GPU)");
        QVERIFY(!byNames.rows[1].tokensASecond());
        QVERIFY(!sweepOf({little, madeSummary("large", 1, 8, 0, 0, kUnlabelled)}).cheapest);

        std::vector<RunSummary> given = {madeSummary("bs1", 1, 4), madeSummary("bs8", 1, 8)};
        given[0].classes[0].areTokensGiven = given[1].classes[0].areTokensGiven = true;
        QCOMPARE(sweepOf(given).cheapest, 1U);
        QVERIFY_HAS(warningsOf(sweepOf(given)), "come from `--tokens`");
    }

    void noiseCrownsNoRun() {
        std::vector<RunSummary> runs = {madeSummary("a", 1, 10), madeSummary("b", 1, 10.1)};
        QCOMPARE(sweepOf(runs).verdict.headline,
                 "No run is measurably faster than the others, at about 10.0 ms a decode step.");
        runs[1] = madeSummary("b", 1, 15);
        runs[1].classes[0].times = {15e6, 8e6, 3};
        QCOMPARE(sweepOf(runs).verdict.headline,
                 "The steps are too few or too uneven to tell which run is fastest (from 10.0 ms to 15.0 ms).");
    }

    void aCommitThatLostTimeIsNamed() {
        const Sweep sweep = sweepOf({madeSummary("a", 1, 8), madeSummary("b", 1, 8, 0, 2), madeSummary("c", 1, 8)});
        QVERIFY_HAS(sweep.verdict.outlook, "`b` is 1.25× slower than the reference's, mostly through more idle time");
    }

    void otherWorkOrGuessedStepsPutADoubtFirst() {
        std::vector<std::vector<RunSummary>> sweeps(3, {madeSummary("a", 1, 8), madeSummary("b", 1, 2)});
        QCOMPARE(sweepOf(sweeps[0]).verdict.caveat, "");
        sweeps[0][1].settings[0].value = "8";
        sweeps[1][1].classes[0].budget[Part::Convolution] = kMillisecond;
        sweeps[2][1].areStepsGuessed = true;
        QVERIFY_HAS(sweepOf(sweeps[0]).verdict.caveat, "not of one model");
        QVERIFY_HAS(sweepOf(sweeps[1]).verdict.caveat, "may not be the same work");
        QVERIFY_HAS(sweepOf(sweeps[2]).verdict.caveat, "are a guess");
        QVERIFY(sweepOf(sweeps[0]).tasks.empty());
    }

    void whatCannotBeRankedIsNeitherBestNorTheReference() {
        RunSummary prefills = madeSummary("prefills", 1, 1);
        prefills.classes[0].kind = StepClass::Prefill;
        const Sweep sweep =
            sweepOf({{.name = "gone", .error = "No file."}, madeSummary("a", 1, 8), madeSummary("b", 1, 4), prefills});
        QCOMPARE(sweep.reference, 1U);
        QCOMPARE(sweep.fastest, 2U);
        QVERIFY(!sweep.rows[3].speedup);
        QVERIFY_HAS(warningsOf(sweep), "`gone` cannot be the reference, so `a` is.");
        QCOMPARE(sweepOf({{.name = "gone", .error = "No file."}}).verdict.headline, "No run has steps to compare.");
    }

    void theBestRunsDependOnNeitherOrderNorReference() {
        for (unsigned seed = 0; seed < 200; ++seed) {
            std::mt19937 random(seed);
            std::uniform_real_distribution<double> time(0.5, 30);
            std::vector<RunSummary> runs;
            for (const Index gpus : {1, 2, 4}) {
                for (const int batch : {8, 32})
                    runs.push_back(madeSummary(fill("tp%1_bs%2", QString::number(gpus), QString::number(batch)), gpus,
                                               time(random), gpus > 1 ? time(random) : 0, time(random), batch));
            }
            const Sweep first = sweepOf(runs);
            std::shuffle(runs.begin(), runs.end(), random);
            const Sweep second = sweepOf(runs, random() % runs.size());
            const auto best = [](const Sweep& sweep) {
                return sweep.rows.at(sweep.fastest.value_or(99)).run.name +
                       sweep.rows.at(sweep.cheapest.value_or(99)).run.name;
            };
            QCOMPARE(best(second), best(first));
            QCOMPARE(second.series.size(), 2U);
        }
    }
};

QTEST_GUILESS_MAIN(TestSweep)
#include "test_sweep.moc"
