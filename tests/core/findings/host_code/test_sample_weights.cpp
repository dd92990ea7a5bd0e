// How much time a sample stands for, and how many it takes to name a function.

#include "tests/support/diagnosis.h"
#include "tests/support/predictions.h"
#include "tests/support/sampled_loop.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr Nanos kMs = kMillisecond;
constexpr int kSteps = SampledLoop::kSteps;

} // namespace

class TestSampleWeights : public QObject {
    Q_OBJECT

private slots:
    void tooFewSamplesNameNothing() {
        SampledLoop loop;
        loop.repeat(3, [&](int) { loop.work(3 * kMs, "main > step:30 > detokenize"); });
        const ExplanationPtr explanation = loop.explained();
        QCOMPARE(findingsOf(*explanation), QStringList("host_bound"));
        QVERIFY_SAYS(explanation->findings[0], "With 9 Python samples in that time, there are too few");
        QVERIFY(!(explanation->findings[0].title + wordsOf(explanation->findings[0])).contains("detokenize"));
    }

    void gapsShorterThanThePeriodShareTheirSamples() {
        SampledLoop loop;
        loop.period = 7 * kMs;
        loop.repeat(140, [&](int) { loop.work(kMs, "main > step:30 > schedule"); });
        const ExplanationPtr explanation = loop.explained();
        QCOMPARE(findingsOf(*explanation), QStringList("host_bound schedule"));
        QVERIFY_NEAR(explanation->findings[0].recoverable.value_or(0), 140.0 * kMs, 1);
    }

    void samplesOfAPartOfTheCaptureExplainOnlyThat() {
        SampledLoop loop;
        loop.repeat(kSteps, [&](int step) { loop.work(4 * kMs, step < 4 ? "main > step:30 > a" : ""); });
        const ExplanationPtr explanation = loop.explained();
        QCOMPARE(findingsOf(*explanation), QStringList({"host_bound", "host_bound a"}));
        QCOMPARE(explanation->findings[1].recoverable, 4 * 4.0 * kMs);
    }

    void oneUninterruptibleStretchIsOneSample() {
        const ExplanationPtr explanation = explainFixture("host_code/collector");
        // After the fourth call of gc.collect() the sampler found the next step's audit hook.
        QCOMPARE(findingsOf(*explanation), QStringList({"slow_steps free_memory", "slow_steps"}));
        QVERIFY_SAYS(explanation->findings[1], "which may have nothing to do with it");
        QVERIFY_SAYS(explanation->findings[1], "gc.freeze()");
    }

    void theCpusSamplesClearTheVictimsOfACollection() {
        SampledLoop loop;
        loop.repeat(kSteps, [&](int step) {
            if (step % 5 != 2)
                return;
            const Span span =
                loop.work(30 * kMs, step < 10 ? "main > step:30 > a" : "main > step:31 > b", "Uninterruptible");
            loop.language = CodeLanguage::Native;
            loop.sample(SampledLoop::kMain, span, "gc_collect_main@/usr/bin/python3.12");
            loop.language = CodeLanguage::Python;
        });
        const ExplanationPtr explanation = loop.explained();
        QCOMPARE(findingsOf(*explanation), QStringList("slow_steps gc_collect_main"));
        QVERIFY_NEAR(explanation->findings[0].fix.step.value_or(0), 2.0 * kMs, 10'000);
    }
};

QTEST_GUILESS_MAIN(TestSampleWeights)
#include "test_sample_weights.moc"
