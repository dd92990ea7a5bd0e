#include "core/base/json.h"
#include "tests/app/explorer/window_driver.h"
#include "tests/support/export_builder.h"
#include "widgets/base/theme.h"

#include <QMenuBar>
#include <QScrollBar>

#include <random>
#include <set>

using namespace nsx;
using namespace nsx::test;

namespace {

LaneLayout::Item laneNamed(WindowDriver& user, const QString& keyPart) {
    for (const LaneLayout::Item& item : user.scene().layout.items()) {
        if (item.lane && user.run().timeline()->lanes[*item.lane].key.contains(keyPart))
            return item;
    }
    qFatal("There is no lane %s", qPrintable(keyPart));
}

QImage pictureOf(WindowDriver& user) {
    return user.view().viewport()->grab().toImage();
}

int inkIn(const QImage& image, const QRect& area) {
    int count = 0;
    for (int y = area.top(); y <= area.bottom(); ++y) {
        for (int x = area.left(); x <= area.right(); ++x)
            count += image.pixelColor(x, y).lightness() < 180 ? 1 : 0;
    }
    return count;
}

} // namespace

class TestWindowTimeline : public QObject {
    Q_OBJECT
private slots:
    void fewLanesTakeTheRoomAndManyStayLow() {
        WindowDriver user;
        user.open(fixture("mlp_train"));
        const LaneLayout& layout = user.scene().layout;
        QVERIFY(layout.leastHeight() < user.scene().plot().height() / 2);
        QVERIFY(layout.height() > user.scene().plot().height() * 9 / 10);
        QCOMPARE(user.view().verticalScrollBar()->maximum(), 0);
        QVERIFY(laneNamed(user, "stream").firstRow > 4 * layout.leastRowHeight());
        user.window.resize(1280, 720);
        user.open(fixture("tp2_straggler"));
        QCOMPARE(layout.height(), layout.leastHeight());
        user.drop(fixture("tp1_host"));
        user.settle();
        user.press(Qt::Key_3, Qt::ControlModifier);
        QVERIFY(!user.scene().clipOf(laneNamed(user, "stream")).isEmpty());
    }

    void aLaneIsResizedByItsEdgeOrByKeysAndThatIsSaved() {
        WindowDriver user;
        user.open(fixture("mlp_train"));
        const LaneLayout::Item before = laneNamed(user, "stream");
        const QPoint edge(60, user.scene().rectOf(before).bottom());
        user.drag(edge, edge - QPoint(0, 30));
        QCOMPARE(laneNamed(user, "stream").height, before.height - 30);
        QCOMPARE(laneNamed(user, "stream").top, before.top);
        user.click({600, user.scene().rectOf(before).top() + 5});
        user.press(Qt::Key_T);
        QCOMPARE(laneNamed(user, "stream").height, before.height - 14);

        const QString view = scratchPath("a.view.json");
        user.answerDialog(view);
        user.press(Qt::Key_S, Qt::ControlModifier);
        QTest::mouseDClick(user.view().viewport(), Qt::LeftButton, {},
                           {60, user.scene().rectOf(laneNamed(user, "stream")).bottom()});
        QVERIFY(user.run().lanes().heights.isEmpty());
        user.drop(view);
        user.settle();
        QCOMPARE(laneNamed(user, "stream").height, before.height - 14);
    }

    void itOpensWhereKernelsBearNamesAndBackShowsTheStep_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"tp1_eager", "modelled_tp1", "hf_train"})
            QTest::newRow(name) << name;
    }
    void itOpensWhereKernelsBearNamesAndBackShowsTheStep() {
        QFETCH(QString, name);
        WindowDriver user({1280, 720});
        user.open(fixture(name));
        double widest = 0;
        const Operations& ops = user.run().run().trace.devices[0].ops;
        for (EventId op = ops.firstFrom(user.scene().view.start); ops.end[op] < user.scene().view.end; ++op)
            widest = std::max(widest, user.scene().xOf(ops.end[op]) - user.scene().xOf(ops.start[op]));
        QVERIFY2(widest >= 36, qPrintable(QString::number(widest)));
        user.press(Qt::Key_Backspace);
        QVERIFY(user.scene().view.contains(user.run().explanation()->findings.front().events.span.value_or(kAllTime)));
    }

    void aGuiltyRangeIsUnfoldedHoweverDeepItLies() {
        ExportBuilder builder;
        Worker& worker = builder.worker(10);
        for (int step = 0; step < 10; ++step) {
            for (const char* name : {"step", "engine", "sampler", "output"})
                worker.push(name);
            worker.launch("gemm", kMillisecond);
            worker.sync();
            worker.push("culprit");
            worker.work(3 * kMillisecond);
            for (int level = 0; level < 5; ++level)
                worker.pop();
        }
        WindowDriver user;
        user.open(builder.path());
        QVERIFY(user.run().highlight());
        const EventRef lit = user.run().highlight()->step({}, user.scene().view.start, true).value_or(EventRef());
        const Track& track = user.run().timeline()->tracks[lit.track];
        QVERIFY(track.level >= user.run().timeline()->lanes[track.lane].foldedLevels);
        QVERIFY(user.scene().rectOf(lit) && user.scene().view.overlaps(user.run().timeline()->span(lit)));
    }

    void aCounterShowsBothEndsOfItsScale() {
        WindowDriver user;
        user.open(fixture("tp1_malloc"));
        user.press(Qt::Key_0);
        const QRect lane = user.scene().rectOf(laneNamed(user, "counter"));
        const QImage picture = pictureOf(user);
        const int top = inkIn(picture, {Scene::kLabelWidth - 40, lane.top(), 36, lane.height() / 2});
        const int bottom = inkIn(picture, {Scene::kLabelWidth - 40, lane.center().y() + 1, 36, lane.height() / 2});
        // Its peak, over "0".
        QVERIFY2(bottom > 5 && top > 2 * bottom, qPrintable(QString("%1 %2").arg(top).arg(bottom)));
    }

    void anOpenMenuKeepsItsKeys() {
        WindowDriver user;
        user.open(fixture("tp1_host"));
        const Span view = user.scene().view;
        QMenuBar& bar = *user.window.menuBar();
        QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.actionGeometry(bar.actions()[1]).center());
        // Through the window, as the system sends them, so that shortcuts get their turn.
        for (const Qt::Key key : {Qt::Key_W, Qt::Key_Right})
            QTest::keyClick(user.window.windowHandle(), key);
        QCOMPARE(user.scene().view, view);
        QCOMPARE(bar.activeAction(), bar.actions()[2]);
        for (int i = 0; i < 2; ++i)
            QTest::keyClick(user.window.windowHandle(), Qt::Key_Escape);
        user.view().setFocus();
        QTest::keyClick(user.window.windowHandle(), Qt::Key_Right);
        QVERIFY(user.scene().view.start > view.start);
    }

    void anAnalysedSpanStaysShaded() {
        WindowDriver user;
        user.open(fixture("tp1_host"));
        user.press(Qt::Key_0);
        const auto isShaded = [&](int x) { return pictureOf(user).pixel(x, 1) != user.view().frame().pixel(x, 1); };
        user.drag({400, 120}, {800, 120});
        user.press(Qt::Key_Return, Qt::ControlModifier);
        user.click({900, 120});
        user.press(Qt::Key_Escape);
        QVERIFY(!user.run().selectedSpan());
        QVERIFY(isShaded(420) && isShaded(780) && !isShaded(380) && !isShaded(820));
        user.trigger("analyseAuto");
        QVERIFY(!isShaded(420));
    }

    void aGraphsLaunchLeadsBackToTheKernelOneCameFrom() {
        ExportBuilder builder;
        Worker& worker = builder.worker(10);
        for (int step = 0; step < 5; ++step)
            worker.replay(1, {"first_gemm", "second_gemm", "third_gemm"}, kMillisecond);
        WindowDriver user;
        user.open(builder.path());
        user.goTo("second_gemm");
        const std::optional<EventRef> kernel = user.run().selectedEvent();
        user.press(Qt::Key_L);
        QVERIFY(user.run().links().launched.at(1) == kernel);
        QVERIFY(user.shownText().contains("cudaGraphLaunch"));
        user.press(Qt::Key_L);
        QCOMPARE(user.run().selectedEvent(), kernel);
        user.press(Qt::Key_L);
        user.clickButton("Back to the kernel");
        QCOMPARE(user.run().selectedEvent(), kernel);
        // Another launch has no such memory.
        user.press(Qt::Key_F6);
        user.press(Qt::Key_L);
        user.press(Qt::Key_Period);
        QVERIFY(user.run().linkedEvent() != kernel);
    }

    void aCardAnswersThoughTheViewIsThereAlready() {
        WindowDriver user;
        user.open(fixture("tp1_host"));
        const Span view = user.scene().view;
        user.control<QPushButton>("Timeline").setFocus();
        const QImage before = pictureOf(user);
        user.clickButton("Timeline");
        QCOMPARE(user.scene().view, view);
        QCOMPARE(user.scene().flash.text, QString(user.run().explanation()->findings.front().title).remove('`'));
        QVERIFY(pictureOf(user) != before);
        QTRY_VERIFY(pictureOf(user) == before);
    }

    void rangesThatCrossGoToPerfettoOnThreadsOfTheirOwn() {
        std::mt19937 random(3);
        ExportBuilder builder;
        Worker& worker = builder.worker(10);
        constexpr int kRanges = 200;
        for (int i = 0; i < kRanges; ++i) {
            const Nanos start = Nanos(random() % 1000) * kMicrosecond;
            worker.range("crossing", {start, start + Nanos(1 + random() % 60) * kMicrosecond});
        }
        worker.kernel("gemm", {0, 1100 * kMicrosecond});
        worker.onThread(11).range("outer", {0, 900 * kMicrosecond});
        worker.range("inner", {0, 100 * kMicrosecond});
        WindowDriver user;
        user.open(builder.path());
        user.press(Qt::Key_0);
        const QString path = scratchPath("span.json");
        user.answerDialog(path);
        user.goTo("Perfetto");

        std::map<std::pair<int, int>, Spans> byThread;
        std::map<std::string, std::multiset<int>> threadsOf;
        for (const Json trace = Json::parse(readFile(path).toStdString()); const Json& event : trace["traceEvents"]) {
            if (event["ph"] != "X")
                continue;
            const Nanos start = std::llround(event["ts"].get<double>() * 1e3);
            byThread[{event["pid"], event["tid"]}].push_back(
                {start, start + std::llround(event["dur"].get<double>() * 1e3)});
            threadsOf[event["name"]].insert(event["tid"].get<int>());
        }
        QCOMPARE(threadsOf["crossing"].size(), size_t(kRanges));
        QVERIFY(threadsOf["outer"].size() == 1 && threadsOf["outer"] == threadsOf["inner"]);
        for (const auto& [thread, spans] : byThread) {
            for (const Span a : spans) {
                for (const Span b : spans)
                    QVERIFY(!a.overlaps(b) || a.contains(b) || b.contains(a));
            }
        }
    }
};

QTEST_MAIN(TestWindowTimeline)
#include "test_window_timeline.moc"
