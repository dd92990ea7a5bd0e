#include "tests/app/explorer/window_driver.h"
#include "tests/support/sampled_loop.h"
#include "widgets/views/flame_graph_view.h"

#include <QComboBox>

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr int kSteps = 12;
constexpr const char* kMarkup = "<b>bold</b>";

/// Opens the tab on steps of 6 ms: 2 on the GPU, 3 in `detokenize`, and 1 in a function whose name is markup.
FlameGraphView& openFlames(WindowDriver& driver) {
    SampledLoop loop;
    loop.repeat(kSteps, [&](int) {
        loop.work(3 * kMillisecond, "main > step:30 > detokenize:66");
        loop.work(kMillisecond, QString("main > step:31 > ") + kMarkup);
    });
    driver.open(loop.builder.path());
    driver.chooseTab("Host code");
    return driver.visible<FlameGraphView>();
}

Index nodeNamed(const FlameGraphView& flames, const QString& name) {
    Index node = 1;
    while (node + 1 < flames.tree().nodes.size() && flames.tree().nameOf(node) != name)
        ++node;
    return node;
}

QPoint pointOf(const FlameGraphView& flames, const QString& name) {
    return flames.rectOf(nodeNamed(flames, name)).center().toPoint();
}

void chooseNext(WindowDriver& driver, const QString& boxName) {
    QTest::keyClick(&driver.control<QComboBox>(boxName), Qt::Key_Down);
    WindowDriver::settle();
}

/// The labels in the first row of the lane whose key ends so.
QStringList labelsIn(const Timeline& timeline, const QString& keyEnd) {
    QStringList labels;
    for (const Track& track : timeline.tracks) {
        for (size_t i = 0; track.level == 0 && timeline.lanes[track.lane].key.endsWith(keyEnd) && i < track.row.size();
             ++i)
            labels << track.model->label(track.row.event(i));
    }
    return labels;
}

} // namespace

class TestWindowHostCode : public QObject {
    Q_OBJECT
private slots:
    void barsAreAsWideAsTheirTime() {
        WindowDriver driver;
        const FlameGraphView& flames = openFlames(driver);
        const auto shareOfWidth = [&] {
            return flames.rectOf(nodeNamed(flames, "detokenize")).width() / flames.rectOf(0).width();
        };
        QCOMPARE(shareOfWidth(), 0.75);
        chooseNext(driver, "Which samples");
        QCOMPARE(shareOfWidth(), 3.0 * kSteps / (6 * kSteps + 2));
        QVERIFY(flames.tooltipAt(pointOf(flames, "detokenize")).contains("Samples: 36, about 36.0 ms"));
        QVERIFY(flames.tooltipAt(pointOf(flames, kMarkup)).contains("&lt;b&gt;bold"));
    }

    void aClickLightsTheSamplesAndADoubleClickZooms() {
        WindowDriver driver;
        FlameGraphView& flames = openFlames(driver);
        const QPoint point = pointOf(flames, "detokenize");
        QTest::mouseClick(flames.viewport(), Qt::LeftButton, {}, point);
        WindowDriver::settle();
        QCOMPARE(driver.run().highlight()->count(), kSteps);
        QCOMPARE(driver.run().litDurations().median(), 3.0 * kMillisecond);

        QTest::mouseDClick(flames.viewport(), Qt::LeftButton, {}, point);
        QCOMPARE(flames.rectOf(nodeNamed(flames, "detokenize")).width(), flames.rectOf(0).width());
        QVERIFY(flames.rectOf(nodeNamed(flames, kMarkup)).isEmpty());
        driver.press(Qt::Key_Escape);
        driver.press(Qt::Key_Right);
        QVERIFY(!flames.rectOf(nodeNamed(flames, kMarkup)).isEmpty());
        QCOMPARE(driver.run().litDurations().median(), 1.0 * kMillisecond);
    }

    void theSearchSaysHowMuchItFound() {
        WindowDriver driver;
        const FlameGraphView& flames = openFlames(driver);
        QTest::keyClicks(&driver.control<QLineEdit>("Find functions"), "DETOK");
        QVERIFY2(flames.caption().contains("matches 75% of the time"), qPrintable(flames.caption()));
    }

    void aSelectedSpanNarrowsIt() {
        WindowDriver driver;
        const FlameGraphView& flames = openFlames(driver);
        driver.view().setFocus();
        driver.run().selectSpan({2 * kMillisecond, 4 * kMillisecond});
        WindowDriver::settle();
        QVERIFY(flames.isVisible());
        QCOMPARE(flames.tree().nodes[0].samples, 2);
        QVERIFY(driver.shownText().contains("The selected span. Samples: 2,"));
        driver.press(Qt::Key_Escape);
        QCOMPARE(flames.tree().nodes[0].samples, 4 * kSteps);
    }

    void theTablesGoDownAndUp() {
        WindowDriver driver;
        openFlames(driver);
        chooseNext(driver, "View");
        QCOMPARE(driver.visible<TableView>()
                     .tabSeparated()
                     .split('\n')
                     .replaceInStrings(QRegularExpression("\t.*"), {})
                     .join(' '),
                 "Function main step detokenize <b>bold</b> ");
        chooseNext(driver, "View");
        driver.clickRow(0);
        QCOMPARE(driver.run().highlight()->filter().text, "detokenize");
        QCOMPARE(driver.run().highlight()->count(), kSteps);
    }

    void theTimelineNamesSamplesAndGaps() {
        WindowDriver driver;
        openFlames(driver);
        QCOMPARE(labelsIn(*driver.run().timeline(), "python-samples").first(4),
                 QStringList({"step", "detokenize", kMarkup, "step"}));
        QCOMPARE(labelsIn(*driver.run().timeline(), "").count("idle: the host is in detokenize, among others"), kSteps);
        driver.open(fixture("tp1_host"));
        QVERIFY(labelsIn(*driver.run().timeline(), "").contains("idle: the host is in detokenize"));
        driver.open(fixture("host_code/side_collector_gil"));
        QCOMPARE(labelsIn(*driver.run().timeline(), "").count("idle: tidy_up holds the GIL"), 3);
    }

    void withoutSamplesItSaysHowToGetThem() {
        WindowDriver driver;
        openFlames(driver);
        driver.open(fixture("tp1_host"));
        QVERIFY(!driver.titlesIn("Tabs").contains("Host code"));
        driver.goTo("flame");
        QVERIFY(driver.visible<TableView>().table().note.english().contains("--python-sampling=true"));
    }
};

QTEST_MAIN(TestWindowHostCode)
#include "test_window_host_code.moc"
