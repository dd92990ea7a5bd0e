#include "app/explorer/controls/class_switch.h"
#include "app/explorer/session/saved_view.h"
#include "tests/app/explorer/window_driver.h"
#include "tests/support/parallel_model.h"
#include "widgets/charts/lateness_chart.h"
#include "widgets/timeline/step_strip.h"

#include <QAbstractItemModelTester>

using namespace nsx;
using namespace nsx::test;

class TestWindow : public QObject {
    Q_OBJECT
private slots:
    void aDroppedFileOpensAndABadOneLeavesItOpen() {
        WindowDriver user;
        user.drop(fixture("tp1_host"));
        user.settle();
        QCOMPARE(user.window.windowTitle(), "tp1_host");
        user.drop(scratchFile("empty.sqlite", ""));
        user.settle();
        QVERIFY(user.shownText().contains("empty.sqlite"));
        QVERIFY(user.shownText().contains("The file is empty."));
        QCOMPARE(user.window.windowTitle(), "tp1_host");
    }

    void theWheelZoomsAtThePointerAndDraggingPans() {
        WindowDriver user;
        user.open(fixture("tp1_host"));
        user.press(Qt::Key_0);
        const Span before = user.scene().view;
        const Nanos under = user.scene().timeAt(600);
        user.wheel({600, 100}, 5, Qt::ControlModifier);
        QVERIFY(user.scene().view.length() < before.length() / 3);
        QVERIFY(std::abs(user.scene().xOf(under) - 600) < 5);
        user.drag({600, 100}, {500, 100}, Qt::MiddleButton);
        QVERIFY(std::abs(user.scene().xOf(under) - 500) < 5);
    }

    void aClickSelectsAndNamesStayText() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        w.push("<img src=x>");
        w.launch("gemm_kernel", 2 * kMillisecond);
        w.pop();
        WindowDriver user;
        user.open(builder.path());
        user.press(Qt::Key_0);
        const EventRef kernel =
            user.run().timeline()->find(user.run().run().trace.devices[0].ops, EventId(0)).value_or(EventRef());
        user.click(user.pointOf(kernel));
        QCOMPARE(user.run().selectedEvent(), kernel);
        QVERIFY(user.shownText().contains("2.00 ms"));
        QVERIFY(user.shownText().contains("<img src=x>"));
        QVERIFY(user.view().tooltipAt(user.pointOf({0, EventId(0)})).contains("&lt;img src=x&gt;"));
    }

    void aSparseGpuDoesNotLookFull() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (Nanos start = 0; start < 8'000'000; start += 1000)
            w.kernel("gemm", {start, start + 250});
        WindowDriver user;
        user.open(builder.path());
        user.press(Qt::Key_0);
        const QRect row = user.scene().rectOf(EventRef{0, EventId(4000)}).value_or(QRectF()).toRect();
        int filled = 0;
        for (int y = row.top(); y <= row.bottom(); ++y)
            filled += user.view().frame().pixelColor(row.left(), y).saturation() > 100 ? 1 : 0;
        QVERIFY(std::abs(filled - row.height() / 4.0) <= std::max(1.5, row.height() / 30.0));
    }

    void itOpensOnTheTopFindingAndEachCardJumps() {
        WindowDriver user;
        user.open(fixture("tp1_spike"));
        const Finding& top = user.run().explanation()->findings.front();
        const Span evidence = top.events.span.value_or(Span());
        QVERIFY(user.shownText().contains("Slow steps: 4 of"));
        QVERIFY(user.scene().view.contains(evidence));
        QVERIFY(user.scene().view.length() < 3 * evidence.length());
        QCOMPARE(user.scene().highlight->count(), int64_t(4));
        user.press(Qt::Key_0);
        QVERIFY(user.scene().view.length() > 5 * evidence.length());
        user.clickButton("Timeline");
        QVERIFY(user.scene().view.length() < 3 * evidence.length());
    }

    void aClickInTheStepStripGoesToThatStep() {
        WindowDriver user;
        user.open(fixture("tp1_host"));
        auto& strip = user.visible<StepStrip>();
        QTest::mouseClick(&strip, Qt::LeftButton, {}, {strip.xOf(20.5), strip.height() / 2});
        const Span step = user.run().run().steps.list[20].span;
        QVERIFY(user.scene().view.contains(step));
        QVERIFY(user.scene().view.length() < 2 * step.length());
    }

    void theChipChangesTheAnalysisWindowAndZoomingDoesNot() {
        WindowDriver user;
        user.open(fixture("tp1_eager"));
        const QString verdict = user.window.workspace().findChild<QLabel*>("headline")->text();
        user.press(Qt::Key_W);
        QCOMPARE(user.window.workspace().findChild<QLabel*>("headline")->text(), verdict);
        user.window.findChild<QAction*>("analyseAll")->trigger();
        user.settle();
        QVERIFY(user.shownText().contains("start-up included"));
        QVERIFY(user.window.workspace().findChild<QLabel*>("headline")->text() != verdict);
    }

    void aClickOnAWaitNamesTheLateRankAndLightsThePartners() {
        ExportBuilder builder;
        ParallelModel{.workers = {&builder.worker(10, 0), &builder.worker(11, 1), &builder.worker(12, 2)},
                      .scheduleTime = [](size_t worker) { return worker == 2 ? 2 * kMillisecond : 0; }}
            .run(10);
        WindowDriver user;
        user.open(builder.path());
        const auto& tracks = user.run().timeline()->tracks;
        const auto waits = std::find_if(tracks.begin(), tracks.end(),
                                        [](const Track& t) { return t.model->part(t.row.event(0)) == Part::CommWait; });
        const QPoint point = user.pointOf(
            {Index(waits - tracks.begin()), waits->row.event(waits->row.firstFrom(user.scene().view.start))});
        QVERIFY(user.view().tooltipAt(point).contains("all-reduce, waiting for rank 2"));
        user.click(point);
        QCOMPARE(user.scene().links.partners.size(), size_t(2));

        user.chooseTab("Communication");
        auto& heatMap = user.visible<LatenessChart>();
        QVERIFY(heatMap.tooltipAt({7, 2}).contains("2.00 ms late"));
        QTest::mouseClick(heatMap.canvas(), Qt::LeftButton, {}, heatMap.pixelAt({7, 2}));
        QVERIFY(user.scene().view.contains(user.run().run().steps.list[7].span));
    }

    void theClassSwitchRestrictsThePanelsAndIsSaved() {
        WindowDriver user;
        user.open(fixture("pooled"));
        QTest::keyClick(&user.visible<ClassSwitch>(), Qt::Key_End);
        user.settle();
        QCOMPARE(user.visible<ClassSwitch>().currentText(), "Only prefill");
        QVERIFY(user.shownText().contains("12 prefills (median 120 ms)"));
        QVERIFY(!user.shownText().contains("decode step"));
        user.trigger("analyseAll");
        const QString view = scratchPath("prefill.view.json");
        putFile(view, SavedView(user.session).toJson(view));
        user.open(fixture("clock_drop"));
        QVERIFY(!user.window.findChild<ClassSwitch*>()->isVisible());
        SavedView::load(view).openIn(user.session);
        user.settle();
        QCOMPARE(user.run().explanation()->analysis.steps.size(), size_t(12));
    }

    void anOpportunityHasACard() {
        WindowDriver user;
        user.open(fixture("hf_train"));
        QVERIFY(user.shownText().contains("Chains of elementwise kernels could be fused"));
    }

    void hotspotRowsSortAndLightTheirKernels() {
        WindowDriver user;
        user.session.open({.paths = {fixture("tp1_host")}, .window = {WindowChoice::All}});
        user.settle();
        auto& table = user.visible<TableView>();
        const QAbstractItemModelTester tester(table.model(), QAbstractItemModelTester::FailureReportingMode::QtTest);
        constexpr int kCalls = 6;
        const QPoint header(table.header()->sectionViewportPosition(kCalls) + 20, 8);
        QTest::mouseClick(table.header()->viewport(), Qt::LeftButton, {}, header);
        user.settle();
        const auto calls = [&](int row) {
            return table.model()->index(row, kCalls).data().toString().remove(',').toLongLong();
        };
        QVERIFY(calls(0) < calls(table.model()->rowCount() - 1));
        user.clickRow(0, true);
        QCOMPARE(user.scene().highlight->count(), calls(0));
        const Span shown = user.run().timeline()->span(user.run().selectedEvent().value_or(EventRef()));
        QVERIFY(user.scene().view.contains(shown));
    }
};

QTEST_MAIN(TestWindow)
#include "test_window.moc"
