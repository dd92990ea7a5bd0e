#include "core/timeline/legible_span.h"
#include "tests/support/export_builder.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr Span kStep = {0, 10 * kMillisecond};

/// Kernels of 10 µs, one every `pitch`, but for a hole in which a copy and a range lie.
TimelinePtr stepWith(Nanos pitch, Span hole = {}) {
    ExportBuilder builder;
    Worker& worker = builder.worker(10);
    for (Nanos start = 0; start < kStep.end; start += pitch) {
        if (!hole.contains(start))
            worker.kernel("gemm", {start, start + 10 * kMicrosecond});
    }
    if (!hole.empty()) {
        worker.copy(hole, 1 << 20);
        worker.range("culprit", hole);
    }
    Progress progress;
    return buildTimeline(builder.open(), progress);
}

} // namespace

class TestLegibleSpan : public QObject {
    Q_OBJECT
private slots:
    void aKernelFillsATwelfth() {
        const Span shown = legibleSpan(*stepWith(10 * kMicrosecond), {kStep});
        QCOMPARE(shown.length(), 120 * kMicrosecond);
        QVERIFY(kStep.contains(shown));
    }

    void sparseKernelsStillShowSeveral() {
        // 50 kernels in 9.81 ms.
        QCOMPARE(legibleSpan(*stepWith(200 * kMicrosecond), {kStep, {}, {}, {Part::Launch}}).length(), 6 * 196'200);
    }

    void aSmallCulpritIsNotLeftOutOfView() {
        const Span hole = {9 * kMillisecond, 9200 * kMicrosecond};
        const TimelinePtr timeline = stepWith(10 * kMicrosecond, hole);
        const auto lit = std::make_shared<const Highlight>(timeline, EventFilter{EventFilter::Family, "culprit"});
        for (const Sight& sight : {Sight{kStep, {}, lit}, Sight{kStep, {}, {}, {Part::Copy}}}) {
            QCOMPARE(legibleSpan(*timeline, sight).length(), 12 * hole.length());
            QCOMPARE(legibleSpan(*timeline, sight).middle(), hole.middle());
        }
    }

    void aLongCulpritKeepsTheWholeStep() {
        QCOMPARE(
            legibleSpan(*stepWith(10 * kMicrosecond, {kMillisecond, 2 * kMillisecond}), {kStep, {}, {}, {Part::Copy}}),
            kStep);
    }

    void aSpanWithoutEventsStays() {
        const Span after = kStep.shifted(kSecond);
        QCOMPARE(legibleSpan(*stepWith(kMillisecond), {after}), after);
    }
};

QTEST_GUILESS_MAIN(TestLegibleSpan)
#include "test_legible_span.moc"
