#include "tests/support/diagnosis.h"
#include "tests/support/sampled_loop.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr Nanos kMs = kMillisecond;
constexpr int kSteps = SampledLoop::kSteps;

} // namespace

class TestCallSites : public QObject {
    Q_OBJECT

private slots:
    void aSynchronizationNamesItsLine() {
        SampledLoop loop;
        for (int step = 0; step < kSteps; ++step) {
            loop.worker.push("step");
            for (int layer = 0; layer < 8; ++layer) {
                const Nanos start = loop.worker.host;
                loop.worker.launch("gemm", kMs - Worker::kLaunchTime - 201 * kMicrosecond);
                loop.worker.sync();
                loop.sample(SampledLoop::kMain, {start, loop.worker.host},
                            "main > check:44 > " + inLibrary("synchronize", "torch/cuda/streams.py"));
                loop.worker.work(200 * kMicrosecond);
            }
            loop.worker.pop();
        }
        const ExplanationPtr explanation = loop.explained();
        const Finding& finding = firstOfKind(*explanation, "sync_stall");
        QCOMPARE(finding.title, "Synchronizing in `check` (`app.py:44`) drains the GPU");
        QCOMPARE(finding.function.value_or(Finding::Code()).line, 44);
    }

    void aLongCallDoesNotSpeakForShortOnes() {
        SampledLoop loop;
        for (int step = 0; step < kSteps; ++step) {
            const Nanos end = loop.worker.host + 4 * kMs;
            loop.runGpu("main > fetch:9");
            for (int layer = 0; layer < 8; ++layer) {
                loop.worker.work(200 * kMicrosecond);
                loop.worker.launch("gemm", 10 * kMicrosecond);
                loop.worker.sync();
            }
            loop.worker.work(100 * kMicrosecond);
            loop.worker.launch("gemm", 10 * kMicrosecond);
            loop.worker.host = end;
        }
        const ExplanationPtr explanation = loop.explained();
        const Finding& finding = firstOfKind(*explanation, "sync_stall");
        QVERIFY(!finding.function);
        QVERIFY_SAYS(finding, "11% of it goes back to `fetch`");
    }
};

QTEST_GUILESS_MAIN(TestCallSites)
#include "test_call_sites.moc"
