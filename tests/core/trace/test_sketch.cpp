#include "core/trace/sketch.h"
#include "tests/support/export_builder.h"

#include <QTest>

#include <numeric>

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr Sketch::Owner kGpu = {Sketch::Owner::Gpu, 1, 3};

double busyTime(const Sketch::Picture& picture, size_t lane) {
    const std::vector<float>& busy = picture.lanes.at(lane).busy;
    return std::accumulate(busy.begin(), busy.end(), 0.0) * double(picture.length) / double(busy.size());
}

} // namespace

class TestSketch : public QObject {
    Q_OBJECT

private slots:
    void fillsInOnAScaleThatStays() {
        Sketch sketch;
        sketch.beginFile("run", true);
        sketch.expect(kSecond);
        Events events;
        for (Nanos start = 0; start < kSecond / 2; start += 4 * kMicrosecond)
            events.append({start, start + kMicrosecond}, kNoName);
        sketch.add(kGpu, events);
        const Sketch::Picture half = sketch.picture();
        QVERIFY(std::abs(half.lanes.at(0).busyIn(0, 4) - 0.25) < 0.001);
        QCOMPARE(half.lanes.at(0).busyIn(3, 4), 0.0);

        events.append({kSecond / 2, kSecond}, kNoName);
        sketch.add(kGpu, events);
        const Sketch::Picture whole = sketch.picture();
        QCOMPARE(whole.length, half.length);
        QCOMPARE(whole.lanes.at(0).busyIn(0, 4), half.lanes.at(0).busyIn(0, 4));
        QVERIFY(whole.lanes.at(0).busyIn(3, 4) > 0.99);
    }

    void eventsOnEitherSideKeepWhatWasDrawnAndNestedOnesCountOnce() {
        Sketch sketch;
        sketch.beginFile("run", true);
        Events events;
        for (const Span span : {Span{1000, 1400}, {1100, 1200}, {9'000'000, 9'000'300}, {-70'000'000, -69'999'000}}) {
            events.append(span, kNoName);
            sketch.add(kGpu, events);
        }
        QCOMPARE(std::lround(busyTime(sketch.picture(), 0)), 400 + 300 + 1000);
    }

    void readingAnExportDrawsEachGpuAndItsThread() {
        ExportBuilder t;
        for (const int device : {1, 0}) {
            Worker& w = t.worker(10 + device, device);
            for (int i = 0; i < 100; ++i)
                w.launch("gemm", (1 + device) * kMillisecond);
        }
        Sketch sketch;
        t.open({.import = {.sketch = &sketch}});
        const Sketch::Picture picture = sketch.picture();
        QCOMPARE(picture.lanes.size(), size_t(4));
        QCOMPARE(std::lround(busyTime(picture, 3) / Worker::kLaunchTime), 100);
        for (const int device : {0, 1}) {
            QCOMPARE(picture.lanes[size_t(device)].number, device);
            QCOMPARE(std::lround(busyTime(picture, size_t(device)) / kMillisecond), 100 * (1 + device));
        }
    }

    void theNextRunStartsAfresh() {
        Sketch sketch;
        openFixture("tp2_straggler", {.import = {.sketch = &sketch}});
        Sketch fresh;
        for (Sketch* each : {&sketch, &fresh})
            openFixture("tp1_eager", {.import = {.sketch = each}});
        QCOMPARE(sketch.picture().lanes.size(), fresh.picture().lanes.size());
        QVERIFY(sketch.picture().lanes.at(0).file.isEmpty());
    }
};

QTEST_GUILESS_MAIN(TestSketch)
#include "test_sketch.moc"
