#include "core/timeline/details.h"
#include "core/timeline/highlight.h"
#include "core/timeline/sampling.h"
#include "tests/support/export_builder.h"

#include <QTest>

#include <random>
#include <set>

using namespace nsx;
using namespace nsx::test;

namespace {

/// Mostly short events, with a few long ones and long gaps.
Events randomEvents(std::mt19937& random, int count, bool mayOverlap) {
    const auto length = [&] { return Nanos(random() % 50 == 0 ? random() % 5000 : random() % 40); };
    Events events;
    Nanos time = 0;
    for (int i = 0; i < count; ++i) {
        time += length();
        events.append({time, time + length() + 1}, kNoName);
        time = mayOverlap ? time : events.end.back();
    }
    return events;
}

TimelinePtr timelineOf(const RunPtr& run) {
    Progress progress;
    return buildTimeline(run, progress);
}

} // namespace

class TestTimeline : public QObject {
    Q_OBJECT
private slots:
    void packingHidesNothingAndOverlapsNothing() {
        std::mt19937 random(1);
        const Events events = randomEvents(random, 3000, true);
        std::set<Index> seen;
        const std::vector<Row> rows = packRows(events);
        QVERIFY(rows.size() > 2);
        for (const Row& row : rows) {
            for (size_t i = 0; i < row.size(); ++i) {
                QVERIFY(seen.insert(row.event(i)).second);
                QVERIFY(i == 0 || row.span(i - 1).end <= row.span(i).start);
            }
        }
        QCOMPARE(seen.size(), size_t(3000));
    }

    void rowQueriesAgreeWithBruteForce_data() {
        QTest::addColumn<Index>("stride");
        QTest::newRow("every event") << Index(1);
        QTest::newRow("sparse") << Index(40);
    }
    void rowQueriesAgreeWithBruteForce() {
        const QFETCH(Index, stride);
        std::mt19937 random(2);
        const Events events = randomEvents(random, 20'000, false);
        Column<EventId> members;
        for (Index i = stride - 1; i < events.size(); i += stride)
            members.append(EventId(i));
        const Row row(events, members);
        for (int attempt = 0; attempt < 200; ++attempt) {
            const auto start = Nanos(random() % events.end.back());
            const Span span = {start, start + 1 + Nanos(random() % (attempt % 2 == 0 ? 500 : events.end.back()))};
            Nanos busy = 0;
            Nanos longest = 0;
            for (const EventId event : members) {
                busy += events.span(event).overlap(span);
                longest = std::max(longest, span.contains(events.start[event]) ? events.duration(event) : 0);
            }
            QCOMPARE(row.busyTime(span), busy);
            const EventId found = row.summarize(row.firstFrom(span.start), row.firstFrom(span.end)).longest;
            QCOMPARE(found == kNone ? 0 : events.duration(found), longest);
        }
    }

    void aColumnOfManyBlocksIsOffByLessThanOneAtEachEdge() {
        std::mt19937 random(4);
        const Events events = randomEvents(random, 400'000, false);
        const Row row = std::move(packRows(events).at(0));
        // From 16 blocks of the first level in a column to 6 of the third.
        for (const int width : {1600, 400, 100, 16}) {
            const PixelGrid grid({0, events.end.back()}, width);
            const RowSample sample = sampleRow(row, grid);
            QCOMPARE(sample.dense.size(), size_t(width));
            double drawn = 0;
            for (const RowSample::Dense& column : sample.dense) {
                const Span span = grid.column(column.x);
                // A block takes up to a third of a column, and sharing it by time errs by up to a quarter of that.
                QVERIFY(std::abs(column.busy - double(row.busyTime(span)) / double(span.length())) <= 2.0 / 3 / 4);
                const Nanos third = span.length() / 3;
                QVERIFY(events.span(column.longest).overlaps({span.start - third, span.end}));
                QVERIFY(events.duration(column.longest) >=
                        row.summarize(row.firstFrom(span.start), row.firstFrom(span.end - third)).longestTime);
                drawn += column.busy * double(span.length());
            }
            QVERIFY(std::abs(drawn / double(row.busyTime({0, events.end.back()})) - 1) < 1e-6);
        }
    }

    void aFrameAccountsForAllBusyTime() {
        std::mt19937 random(3);
        const Events events = randomEvents(random, 20'000, false);
        const std::vector<Row> rows = packRows(events);
        for (Nanos length = 300; length < 2 * events.end.back(); length *= 3) {
            const PixelGrid grid({12'345, 12'345 + length}, 200);
            const Span shown = {grid.timeAt(0), grid.timeAt(200)};
            const RowSample sample = sampleRow(rows[0], grid);
            double drawn = 0;
            for (const EventId event : sample.wide)
                drawn += double(events.span(event).overlap(shown));
            for (const RowSample::Dense& column : sample.dense)
                drawn += column.busy * double(grid.column(column.x).length());
            QVERIFY(sample.dense.size() <= 200);
            QVERIFY(std::abs(drawn - double(rows[0].busyTime(shown))) < 1);
        }
    }

    void crowdedColumnsKeepTheirShareAndTheirLongEvents() {
        // A quarter busy, then three quarters, with a long event between.
        Events events;
        for (Nanos start = 0; start < 400'000; start += 20)
            events.append({start, start + 5}, kNoName);
        const EventId longOne(events.size());
        events.append({400'000, 450'000}, kNoName);
        for (Nanos start = 450'000; start < 1'000'000; start += 20)
            events.append({start, start + 15}, kNoName);
        const RowSample sample = sampleRow(packRows(events).at(0), PixelGrid({0, 1'000'000}, 100));
        QCOMPARE(sample.wide, std::vector{longOne});
        QCOMPARE(sample.dense.size(), size_t(95));
        for (const RowSample::Dense& column : sample.dense)
            QVERIFY2(std::abs(column.busy - (column.x < 40 ? 0.25 : 0.75)) < 0.001, QByteArray::number(column.x));
    }

    void rangesAreProjectedOntoTheirKernels() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        w.gpu = kMillisecond;
        w.push("outer");
        const Span first = w.launch("a", 100'000);
        w.push("inner");
        const Span second = w.launch("b", 50'000);
        w.pop();
        w.pop();
        const TimelinePtr timeline = timelineOf(builder.open());
        const Lane& lane = timeline->lanes[0];
        QCOMPARE(lane.levels, 2);
        QCOMPARE(timeline->tracks[lane.tracks[0]].row.span(0), (Span{first.start, second.end}));
        QCOMPARE(timeline->tracks[lane.tracks[1]].row.span(0), second);

        const Trace& trace = timeline->run->trace;
        const EventLinks links =
            linksOf(*timeline, timeline->find(trace.threads[0].calls, EventId(1)).value_or(EventRef()));
        QCOMPARE(links.launched.size(), size_t(1));
        QCOMPARE(timeline->span(links.launched[0]), second);
    }

    void steppingVisitsEveryMatchOnceAndWraps() {
        ExportBuilder builder;
        for (const int pid : {10, 11}) {
            Worker& w = builder.worker(pid, pid - 10);
            for (Nanos start = 0; start < 500; start += 100)
                w.kernel(start == 200 ? "other" : "wanted", {start, start + 50});
        }
        const TimelinePtr timeline = timelineOf(builder.open());
        const Highlight lit(timeline, {EventFilter::Substring, "WANT"});
        QCOMPARE(lit.count(), int64_t(8));
        std::optional<EventRef> at;
        for (int step = 0; step < 9; ++step) {
            at = lit.step(at, 0, true);
            QCOMPARE(lit.ordinal(at.value_or(EventRef())), int64_t(step % 8 + 1));
        }
        for (int ordinal = 8; ordinal > 0; --ordinal) {
            at = lit.step(at, 0, false);
            QCOMPARE(lit.ordinal(at.value_or(EventRef())), int64_t(ordinal));
        }
    }
};

QTEST_GUILESS_MAIN(TestTimeline)
#include "test_timeline.moc"
