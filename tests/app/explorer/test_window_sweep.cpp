#include "app/explorer/session/saved_view.h"
#include "tests/app/explorer/window_driver.h"
#include "tests/support/command.h"
#include "tests/support/made_summary.h"
#include "widgets/charts/plot_chart.h"

using namespace nsx;
using namespace nsx::test;

namespace {

/// In the sweep: again, modelled_tp1, modelled_tp2.
QString threeRuns() {
    QString folder = folderOfFixtures({"modelled_tp1", "modelled_tp2"});
    putLink(fixture("modelled_tp1"), folder + "/again.sqlite");
    return folder;
}

class SweepDriver : public WindowDriver {
public:
    explicit SweepDriver(const QString& folder = threeRuns()) {
        drop(folder);
        settle();
    }

    const Sweep& sweep() { return session.sweep().sweep(); }
    void addRow(int row) {
        auto& table = visible<TableView>();
        QTest::mouseClick(table.viewport(), Qt::LeftButton, Qt::ControlModifier,
                          table.visualRect(table.model()->index(row, 0)).center());
    }
};

} // namespace

class TestWindowSweep : public QObject {
    Q_OBJECT
private slots:
    void aFolderOfRunsOpensAsASweepAndAJobsFolderAsARun() {
        SweepDriver user;
        QVERIFY_HAS(user.shownText(), "for cost (1,068 tokens a second a GPU)");
        QCOMPARE(user.visible<TableView>().model()->rowCount(), 3);
        user.drop(fixture("pytorch/straggler"));
        user.settle();
        QCOMPARE(user.run().run().workers.size(), 2U);
        user.drop(folderOfFixtures({"tp1_eager", "tp1_graph"}));
        user.settle();
        QCOMPARE(user.visible<TableView>().model()->rowCount(), 2);
        user.press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY_HAS(user.shownText(), "Why is my step slow?");
    }

    void theMenuOpensOne() {
        WindowDriver user;
        user.answerDialog(threeRuns());
        user.trigger("openSweep");
        QCOMPARE(user.session.sweep().sweep().ranked().size(), 3U);
    }

    void aDoubleClickOpensTheRunUnderItAndTheSweepWaitsBehind() {
        SweepDriver user;
        user.visible<TableView>().sortByColumn(0, Qt::DescendingOrder);
        user.settle();
        user.clickRow(0, true);
        QCOMPARE(user.run().run().title, "modelled_tp2");
        user.clickButton("← Sweep");
        QVERIFY(user.session.showsSweep());
        QCOMPARE(user.visible<TableView>().chosenRows(), std::vector<size_t>{2});
    }

    void twoRowsAreComparedAgainstTheReferenceOrTheFirst() {
        SweepDriver user;
        user.clickRow(2);
        QVERIFY(!user.window.findChild<QAction*>("compareChosen")->isEnabled());
        user.addRow(1);
        user.clickButton("Compare the two");
        QVERIFY_HAS(user.shownText(), "With 2 ranks instead of 1");
        user.press(Qt::Key_Left, Qt::AltModifier);

        user.clickRow(2);
        user.clickButton("Make it the reference");
        QCOMPARE(user.sweep().rows[2].speedup, 1.0);
        QVERIFY_HAS(user.shownText(), "The reference is “modelled_tp2”");
        user.addRow(1);
        user.press(Qt::Key_Return);
        QVERIFY_HAS(user.shownText(), "With 1 rank instead of 2");
    }

    void aClickOnADotChoosesItsRun() {
        SweepDriver user;
        const QList<PlotChart*> charts = user.window.findChildren<PlotChart*>();
        QCOMPARE(charts.size(), 2);
        for (PlotChart* chart : charts) {
            const QPointF dot = chart->content().dots.back().at;
            QVERIFY_HAS(chart->tooltipAt(dot), "<b>modelled_tp2");
            user.clickRow(0);
            QTest::mouseClick(chart->canvas(), Qt::LeftButton, {}, chart->pixelAt(dot));
            QCOMPARE(user.visible<TableView>().chosenRows(), std::vector<size_t>{2});
        }
    }

    void aChartWithoutALegendFillsItsWidth() {
        SweepDriver user(folderOfFixtures({"tp1_eager", "tp1_graph"}));
        for (const PlotChart* chart : user.window.findChildren<PlotChart*>())
            QVERIFY(chart->pixelAt({1, 0}).x() > chart->width() - 30);
    }

    void summariesAppearAsTheyComeAndCancelKeepsThem() {
        WindowDriver user;
        QString shown;
        const auto watcher = connect(&user.session, &Session::sweepChanged, this, [&] {
            if (user.session.sweep().doneCount() != 1)
                return;
            shown = user.shownText();
            QVERIFY(!user.window.findChild<QAction*>("export")->isEnabled());
            user.clickButton("Cancel");
        });
        user.drop(threeRuns());
        user.settle();
        disconnect(watcher);
        QVERIFY_HAS(shown, "Run 2 of 3");
        QVERIFY_HAS(shown, "2 still to be read");
        const Sweep& sweep = user.session.sweep().sweep();
        QVERIFY(sweep.rows[0].run.isRead());
        QVERIFY_HAS(sweep.rows[2].run.error, "cancelled");
        user.press(Qt::Key_F5);
        QCOMPARE(sweep.ranked().size(), 3U);
    }

    void aViewKeepsTheSweepItsReferenceAndTheRunInFront() {
        const QString folder = threeRuns();
        SweepDriver user(folder);
        user.clickRow(1);
        user.clickButton("Make it the reference");
        user.answerDialog(folder + "/sweep.view.json");
        user.trigger("saveView");
        user.clickRow(2, true);
        putFile(folder + "/run.view.json", SavedView(user.session).toJson(folder + "/run.view.json"));
        const QString moved = scratchPath("moved");
        QVERIFY(QDir().rename(folder, moved));

        SweepDriver next(moved + "/sweep.view.json");
        QVERIFY(next.session.showsSweep());
        QCOMPARE(next.sweep().reference, 1U);
        SweepDriver last(moved + "/run.view.json");
        QCOMPARE(last.run().run().title, "modelled_tp2");
        QCOMPARE(last.sweep().ranked().size(), 3U);
    }

    void aViewKeepsTheSweepsOptionsApartFromTheRuns() {
        WindowDriver user;
        user.session.open({.paths = {threeRuns()}, .runOptions = {.model = {.tokens = 100}}, .isSweep = true});
        user.settle();
        user.open(fixture("tp1_eager"));
        const QString view = scratchPath("a.view.json");
        putFile(view, SavedView(user.session).toJson(view));
        SweepDriver next(view);
        QCOMPARE(next.sweep().rows.at(0).steps.tokens, 100.0);
        QVERIFY(!next.session.request().runOptions.model.tokens);
    }

    void theExportIsTheCommands() {
        qputenv("SOURCE_DATE_EPOCH", "0");
        const QString folder = threeRuns();
        const QString written = scratchPath("command");
        runCommand({"--sweep", folder, "--html", "--out", written});
        SweepDriver user(folder);
        const QString exported = scratchPath("window");
        user.session.exportReport(exported);
        user.settle();
        QCOMPARE(filesIn(exported).keys(), filesIn(written).keys());
        QVERIFY(filesIn(exported) == filesIn(written));
    }

    void aRunWithOnlyItsReportSaysWhyItDoesNotOpen() {
        SweepDriver user(fixture("modelled_tp2.c8f93c6.report.json"));
        user.clickRow(0, true);
        QVERIFY_HAS(user.shownText(), "Only the report of this run is here");
    }

    void filesThatAreNotOneRunAreOfferedAsASweep() {
        WindowDriver user;
        user.session.open({fixture("modelled_tp1"), fixture("modelled_tp2")});
        user.settle();
        const auto* caveat = user.window.workspace().findChild<QLabel*>("caveat");
        QVERIFY(caveat->isVisible() && caveat->y() < user.window.workspace().findChild<QLabel*>("headline")->y());
        user.clickButton("Open as a sweep");
        QCOMPARE(user.session.sweep().sweep().series.size(), 1U);
    }
};

QTEST_MAIN(TestWindowSweep)
#include "test_window_sweep.moc"
