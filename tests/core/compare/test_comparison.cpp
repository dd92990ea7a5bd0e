#include "core/compare/comparison.h"
#include "core/compare/comparison_tasks.h"
#include "core/tables/charts/waterfall.h"
#include "tests/support/decoder_model.h"
#include "tests/support/parallel_model.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

/// Four layers, each 100 µs that no split removes and 800 µs that the ranks share.
ExplanationPtr modelled(int ranks, int steps) {
    ExportBuilder builder;
    ParallelModel model = {.transfer = 50 * kMicrosecond,
                           .gemmTime = [ranks](size_t, int) { return (100 + 800 / ranks) * kMicrosecond; }};
    for (int rank = 0; rank < ranks; ++rank)
        model.workers.push_back(&builder.worker(10 + rank, rank));
    model.run(steps);
    return explain(builder.open(), {});
}

QMap<Part, double> changesOf(const Comparison& comparison) {
    QMap<Part, double> changes;
    for (const Bridge::Section& section : comparison.basis().sections)
        changes[section.part] = section.time.delta();
    return changes;
}

} // namespace

class TestComparison : public QObject {
    Q_OBJECT
private slots:
    void copiesOfTheModelWithTheirOwnBatchesScaleInThroughput() {
        const auto copies = [](int count, Nanos gemm) {
            ExportBuilder builder;
            for (int rank = 0; rank < count; ++rank) {
                Worker& w = builder.worker(10 + rank, rank);
                for (int step = 0; step < 6; ++step) {
                    w.push("decode_step");
                    for (int layer = 0; layer < 4; ++layer) {
                        for (const char* name : {"rms_norm", "gemm", "flash_fwd", "gemm", "rms_norm", "gemm", "gemm"})
                            w.launch(name, gemm);
                    }
                    w.launch("gemm", gemm);
                    w.launch("reduce_kernel<ArgMaxOps>", gemm);
                    w.pop();
                }
            }
            return explain(builder.open(), {});
        };
        const ComparisonPtr own = compare(copies(1, 400 * kMicrosecond), copies(2, 500 * kMicrosecond));
        QCOMPARE(std::lround(own->efficiencyPercent().value_or(0)), 80);
        QVERIFY2(own->verdict.headline.contains("the throughput is 1.60×"), qPrintable(own->verdict.headline));
        const ComparisonPtr shared = compare(copies(1, 400 * kMicrosecond), copies(2, 250 * kMicrosecond));
        QCOMPARE(std::lround(shared->efficiencyPercent().value_or(0)), 80);
        QCOMPARE(compare(DecoderModel().explained(), DecoderModel{.ranks = 2, .fixed = 4}.explained())->workRatio, 1.0);
    }

    void aLossIsOneTaskWhetherOrNotAFindingExplainsIt() {
        const auto leadsOf = [](const ComparisonPtr& comparison) {
            QStringList leads;
            for (const Task& task : tasksAfter(*comparison))
                leads << task.lead;
            return leads;
        };
        DecoderModel slower;
        slower.micros[Role::Attention] += 100;
        QCOMPARE(leadsOf(compare(DecoderModel().explained(), slower.explained())).filter("grew"),
                 QStringList("Attention grew by 400 µs."));
        const QStringList stalled = leadsOf(compare(explainFixture("tp1_graph"), explainFixture("tp1_host")));
        QCOMPARE(stalled.filter("detokenize"), stalled.mid(0, 1));
    }

    void otherContextLengthsAreWarnedOf_data() {
        QTest::addColumn<QString>("label");
        QTest::addColumn<int>("gemm");
        QTest::addColumn<QString>("warning");
        QTest::newRow("by attention alone") << "step %1" << 1 << "the context lengths differ";
        QTest::newRow("by labels") << "execute_8_context_0(sq0sk0)_generation_8(sq8sk%1)" << 2
                                   << "1,000 tokens a request in the baseline and 4,000";
        QTest::newRow("everything is slower") << "step %1" << 4 << "";
    }
    void otherContextLengthsAreWarnedOf() {
        QFETCH(QString, label);
        QFETCH(int, gemm);
        const auto explainWith = [&](int context, int gemmTime) {
            ExportBuilder builder;
            Worker& w = builder.worker(10);
            for (int i = 0; i < 6; ++i) {
                w.push(label.arg(8 * context));
                w.launch("gemm", gemmTime * kMillisecond);
                w.launch("flash_fwd", context * kMicrosecond);
                w.pop();
            }
            return explain(builder.open(), {});
        };
        const QString warnings = compare(explainWith(1000, 1), explainWith(4000, gemm))->warnings.join(' ');
        QFETCH(QString, warning);
        QVERIFY2(warning.isEmpty() ? warnings.isEmpty() : warnings.contains(warning), qPrintable(warnings));
    }

    void aRunAgainstItselfIsAllZeros() {
        const ComparisonPtr same = compare(explainFixture("tp2_straggler"), explainFixture("tp2_straggler"));
        QCOMPARE(same->outcome, Comparison::NoChange);
        QCOMPARE(same->speedup(), 1.0);
        QVERIFY(same->basis().sections.size() > 5);
        for (const double change : changesOf(*same))
            QCOMPARE(change, 0.0);
    }

    void swappingFlipsEachSign() {
        const ComparisonPtr forward = compare(explainFixture("tp1_graph"), explainFixture("tp1_host"));
        const ComparisonPtr backward = compare(forward->candidate, forward->baseline);
        QCOMPARE(forward->outcome, Comparison::Slower);
        QCOMPARE(backward->outcome, Comparison::Faster);
        QCOMPARE(forward->basis().sections.at(0).items.at(0).events.text, "detokenize");
        const QMap<Part, double> changes = changesOf(*forward);
        for (const Part part : changes.keys())
            QCOMPARE(changesOf(*backward)[part], -changes[part]);
    }

    void theBridgeAddsUpAtEveryLevel() {
        const ComparisonPtr comparison = compare(explainFixture("tp1_eager"), explainFixture("tp2_straggler"));
        QCOMPARE(comparison->bridges.size(), size_t(2));
        for (const Bridge& bridge : comparison->bridges) {
            QVERIFY(std::abs(bridge.sum([](Part) { return true; }).delta() - bridge.step.delta()) < 1e-3);
            for (const Bridge::Section& section : bridge.sections) {
                double items = 0;
                for (const Bridge::Item& item : section.items)
                    items += item.time.delta();
                QVERIFY2(section.items.empty() || std::abs(items - section.time.delta()) < 1e-3, partKey(section.part));
            }
        }
    }

    void twiceTheStepsChangeNothing() {
        const ComparisonPtr comparison = compare(modelled(2, 20), modelled(2, 40));
        QCOMPARE(comparison->outcome, Comparison::NoChange);
        QCOMPARE(changesOf(*comparison)[Part::Gemm], 0.0);
        QCOMPARE(changesOf(*comparison)[Part::CommTransfer], 0.0);
        // Only the first step follows no synchronization, which moves the mean by a twentieth of a launch.
        QVERIFY(std::abs(comparison->basis().step.delta()) < Worker::kLaunchTime / 20.0);
    }

    void theShortfallFromIdealIsExplained() {
        const ComparisonPtr comparison = compare(modelled(2, 10), modelled(4, 10));
        QCOMPARE(changesOf(*comparison)[Part::Gemm], -800e3);
        // 4 × (500 + 50) µs becomes 4 × (300 + 50), beside a few microseconds of launching.
        QVERIFY(std::abs(comparison->efficiencyPercent().value_or(0) - 100 * 2200.0 / 1400 / 2) < 0.3);
        QCOMPARE(comparison->reasons.at(0).finding.title, "Compute that did not shrink");
        QCOMPARE(comparison->reasons[0].time, 200e3);
        QCOMPARE(comparison->reasons.at(1).time, 100e3);
    }

    void runsWithoutStepsStillCompare() {
        ExportBuilder slow;
        ExportBuilder fast;
        slow.worker(10).launch("gemm", 3 * kMillisecond);
        fast.worker(10).launch("another_gemm", kMillisecond);
        const ComparisonPtr comparison = compare(explain(slow.open(), {}), explain(fast.open(), {}));
        QCOMPARE(comparison->basis().basis(), "window");
        QCOMPARE(comparison->speedup(), 3.0);
        QCOMPARE(comparison->basis().sections.at(0).items.size(), size_t(2));
        QVERIFY(comparison->warnings.join(' ').contains("no steps"));
    }

    void otherTokenCountsLeadWithTheTimeAToken() {
        const ComparisonPtr comparison = compare(explainFixture("batch_8"), explainFixture("batch_64"));
        QVERIFY(comparison->verdict.headline.startsWith("A token takes 4.3"));
        QVERIFY(comparison->warnings.join(' ').contains("8 tokens in the baseline and 64"));
    }

    void moreRanksWithOtherWorkHaveNoIdeal() {
        Comparison comparison = *compare(explainFixture("modelled_tp1"), explainFixture("modelled_tp2"));
        QVERIFY(shortfallOf(comparison));
        comparison.timeAToken = Pair{2, 1};
        QVERIFY(!shortfallOf(comparison));
    }
};

QTEST_GUILESS_MAIN(TestComparison)
#include "test_comparison.moc"
