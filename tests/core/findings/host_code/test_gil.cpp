#include "tests/support/diagnosis.h"
#include "tests/support/predictions.h"
#include "tests/support/sampled_loop.h"

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr Nanos kMs = kMillisecond;
constexpr int kSteps = SampledLoop::kSteps;
constexpr int kHolder = 11;

/// After each step the launcher waits 4 ms for the GIL. `alsoDuring` gets each of those spans.
ExplanationPtr explainContention(const std::function<void(SampledLoop&, Span)>& alsoDuring) {
    SampledLoop loop;
    loop.repeat(kSteps, [&](int) {
        const Span span = loop.work(4 * kMs, "main > step:30 > prepare");
        loop.gil(SampledLoop::kMain, "Waiting for GIL", span);
        loop.gil(kHolder, "Holding GIL", span);
        alsoDuring(loop, span);
    });
    return loop.explained();
}

} // namespace

class TestGil : public QObject {
    Q_OBJECT
private slots:
    void theHolderIsNamedAsWellAsTheTraceAllows_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("stack");
        QTest::addColumn<QString>("range");
        QTest::addColumn<QString>("subject");
        QTest::newRow("by its number") << "python3"
                                       << ""
                                       << ""
                                       << "thread 11";
        QTest::newRow("by its name") << "exporter"
                                     << ""
                                     << ""
                                     << "exporter";
        QTest::newRow("by its range") << "python3"
                                      << ""
                                      << "flush"
                                      << "flush";
        QTest::newRow("by its function") << "exporter"
                                         << "run > format:7"
                                         << ""
                                         << "format";
    }
    void theHolderIsNamedAsWellAsTheTraceAllows() {
        QFETCH(QString, name);
        QFETCH(QString, stack);
        QFETCH(QString, range);
        QFETCH(QString, subject);
        const ExplanationPtr explanation = explainContention([&](SampledLoop& loop, Span span) {
            loop.nameThread(kHolder, name);
            loop.sample(kHolder, span, stack);
            if (!range.isEmpty())
                loop.worker.onThread(kHolder).range(range, span);
            loop.worker.onThread(SampledLoop::kMain);
        });
        QCOMPARE(findingsOf(*explanation), QStringList("gil_contention " + subject));
        const Finding& finding = explanation->findings[0];
        QCOMPARE(finding.recoverable, 4.0 * kMs * kSteps);
        QVERIFY(!finding.title.contains("probably"));
        QVERIFY_NEAR(finding.fix.step.value_or(0), 2.0 * kMs, 10'000);
        QVERIFY(!explanation->ruledOut.contains("host work"));
    }

    void mendingTheHostsOwnWorkLeavesTheWaits() {
        const ExplanationPtr explanation =
            explainContention([](SampledLoop& loop, Span) { loop.work(kMs, "main > step:31"); });
        const Analysis& analysis = explanation->analysis;
        const double each = 1000.0 * kSteps / (kSteps + 1);
        for (const QString edit : {"scale:unlabelled=0", "scale:host=0"}) {
            QVERIFY_NEAR(microsAfter(analysis, edit), 2000 + 4 * each, 1);
            QVERIFY_NEAR(microsAfter(analysis, edit + ",nogil"), 2000, 1);
        }
        QCOMPARE(textOf(explanation->plan.front().edits), "nogil");
    }

    void aWaitIsSplitAmongItsHolders() {
        SampledLoop loop;
        loop.nameThread(14, "NSys PySampling");
        loop.repeat(kSteps, [&](int) {
            const Span wait = loop.work(9 * kMs, "main > step:30");
            loop.gil(SampledLoop::kMain, "Waiting for GIL", wait);
            const auto hold = [&](int tid, Nanos from, Nanos until, const QString& stack) {
                const Span span = Span{from * kMs, until * kMs}.shifted(wait.start);
                loop.gil(tid, "Holding GIL", span);
                loop.sample(tid, span, stack);
            };
            hold(11, 0, 3, "run > longest");
            hold(12, 3, 5, "run > pooled");
            hold(14, 5, 7, "");
            hold(13, 7, 9, "run > pooled");
        });
        const ExplanationPtr explanation = loop.explained();
        QCOMPARE(findingsOf(*explanation), QStringList({"gil_contention pooled", "profiler_overhead"}));
        QCOMPARE(explanation->findings[0].recoverable, 7.0 * kMs * kSteps);
        const QString evidence = textsOf(explanation->findings[0].evidence).join(' ');
        QVERIFY2(evidence.contains("57% in `pooled` (`app.py:1`) and 43% in `longest`"), qPrintable(evidence));
        QVERIFY2(evidence.contains("1 wait a step, of 7.00 ms"), qPrintable(evidence));
    }

    void aLauncherOnTheCpuDoesNotWait() {
        SampledLoop loop;
        loop.repeat(kSteps, [&](int) {
            const Span span = loop.work(4 * kMs, "main > step:30 > sort");
            loop.sample(kHolder, span, "run > format", "Uninterruptible");
            loop.language = CodeLanguage::Native;
            loop.sample(SampledLoop::kMain, span, "sort_cpu@/usr/lib/libtorch_cpu.so");
            loop.language = CodeLanguage::Python;
        });
        QCOMPARE(findingsOf(*loop.explained()), QStringList("host_bound sort"));
    }

    void theSamplersOwnHoldIsTheProfilers() {
        const ExplanationPtr explanation =
            explainContention([](SampledLoop& loop, Span) { loop.nameThread(kHolder, "NSys PySampling"); });
        QCOMPARE(findingsOf(*explanation), QStringList("profiler_overhead"));
    }

    void aHolderThatTheLauncherDoesNotWaitForIsNotBlamed() {
        SampledLoop loop;
        loop.repeat(kSteps, [&](int) {
            const Span span = loop.work(4 * kMs, "main > step:30 > in_native_code");
            loop.gil(kHolder, "Holding GIL", span);
            loop.sample(kHolder, span, "run > format", "Uninterruptible");
        });
        QCOMPARE(findingsOf(*loop.explained()), QStringList("host_bound in_native_code"));
    }

    void withoutARecordItTakesARivalThatKeepsTheGil_data() {
        QTest::addColumn<QString>("launcher");
        QTest::addColumn<QString>("rival");
        QTest::addColumn<QString>("finding");
        QTest::newRow("the rival keeps it") << "Running"
                                            << "Uninterruptible"
                                            << "gil_contention format";
        QTest::newRow("the launcher keeps it") << "Uninterruptible"
                                               << "Running"
                                               << "host_bound prepare";
        QTest::newRow("neither does") << "Running"
                                      << "Running"
                                      << "host_bound prepare";
        QTest::newRow("the launcher awaits its result") << "Blocking Wait"
                                                        << "Uninterruptible"
                                                        << "host_bound format";
    }
    void withoutARecordItTakesARivalThatKeepsTheGil() {
        QFETCH(QString, launcher);
        QFETCH(QString, rival);
        QFETCH(QString, finding);
        SampledLoop loop;
        loop.repeat(kSteps, [&](int) {
            loop.sample(kHolder, loop.work(4 * kMs, "main > step:30 > prepare", launcher), "run > format", rival);
        });
        const ExplanationPtr explanation = loop.explained();
        QCOMPARE(findingsOf(*explanation), QStringList(finding));
        QCOMPARE(explanation->findings[0].title.contains("probably"), finding.startsWith("gil"));
    }

    void captures_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("finding");
        QTest::newRow("modelled") << "gil"
                                  << "gil_contention stats-exporter";
        QTest::newRow("modelled, held while the GPU works") << "gil_ok"
                                                            << "gpu_bound gemm";
        QTest::newRow("a collection, recorded") << "host_code/side_collector_gil"
                                                << "gil_contention tidy_up";
        QTest::newRow("a collection, sampled") << "host_code/side_collector"
                                               << "gil_contention tidy_up";
        QTest::newRow("by PyTorch's frames") << "host_code/gil.json"
                                             << "gil_contention export_stats";
    }
    void captures() {
        QFETCH(QString, name);
        QFETCH(QString, finding);
        const QStringList found = findingsOf(*explainFixture(name));
        QCOMPARE(found.front(), finding);
        QVERIFY2(found.filter(QRegularExpression("(host_bound|slow_steps) \\w")).isEmpty(),
                 qPrintable(found.join(',')));
    }
};

QTEST_GUILESS_MAIN(TestGil)
#include "test_gil.moc"
