#include "tests/app/explorer/window_driver.h"
#include "tests/support/parallel_model.h"
#include "widgets/charts/histogram_chart.h"

using namespace nsx;
using namespace nsx::test;

class TestWindowComparison : public QObject {
    Q_OBJECT
private slots:
    void aSecondDroppedRunIsComparedAndCanBeSwappedAndClosed() {
        WindowDriver user;
        user.open(fixture("tp1_eager"));
        user.drop(fixture("tp1_graph"));
        user.settle();
        QVERIFY(user.shownText().contains("× faster"));
        QCOMPARE(user.session.title(), "tp1_eager_vs_tp1_graph");
        user.trigger("swap");
        QVERIFY(user.shownText().contains("× slower"));
        user.trigger("closeComparison");
        QVERIFY(user.shownText().contains("Launch-bound"));
    }

    void marksStayWithTheirRun() {
        WindowDriver user;
        user.open(fixture("tp1_eager"));
        user.answerDialog("look here");
        user.trigger("mark");
        const std::vector<Mark> marks = user.run().marks();
        QCOMPARE(marks.size(), size_t(1));
        user.drop(fixture("tp1_graph"));
        user.settle();
        QCOMPARE(user.session.baseline().marks(), marks);
        QVERIFY(user.session.run().marks().empty());
        user.trigger("swap");
        QCOMPARE(user.session.run().marks(), marks);
        QVERIFY(user.session.baseline().marks().empty());
        user.trigger("closeComparison");
        QCOMPARE(user.scene().marks, marks);
    }

    void theTimelinesMoveTogetherUntilUnlinked() {
        WindowDriver user;
        user.clickButton("One GPU against two");
        QVERIFY(user.shownText().contains("modelled"));
        QCOMPARE(&user.session.focused(), &user.session.run());
        const auto viewOf = [](OpenRun& run) { return run.viewport().span(); };
        const auto intoStep = [&](OpenRun& run) {
            const Steps& steps = run.run().steps;
            return viewOf(run).start -
                   steps.list[steps.nearest(viewOf(run).start + viewOf(run).length() / 4)].span.start;
        };
        OpenRun& a = user.session.baseline();
        OpenRun& b = user.session.run();
        const Span before = viewOf(a);
        user.press(a.run().steps.nearest(before.middle()) > 5 ? Qt::Key_BracketLeft : Qt::Key_BracketRight);
        QVERIFY(viewOf(a) != before);
        QCOMPARE(intoStep(a), intoStep(b));
        user.press(Qt::Key_W);
        QVERIFY(viewOf(b).length() < before.length());
        QCOMPARE(viewOf(a).length(), viewOf(b).length());
        user.press(Qt::Key_L, Qt::ControlModifier);
        user.press(Qt::Key_W);
        QVERIFY(viewOf(b).length() < viewOf(a).length());
    }

    void aRunWhoseLastRankIsSlowStillShowsARank() {
        ExportBuilder builder;
        ParallelModel model = {.gemmTime = [](size_t rank, int) { return (rank == 5 ? 900 : 500) * kMicrosecond; }};
        for (int rank = 0; rank < 6; ++rank)
            model.workers.push_back(&builder.worker(10 + rank, rank));
        model.run(10);
        WindowDriver user;
        user.open(fixture("tp1_eager"));
        user.drop(builder.path());
        user.settle();
        const OpenRun& run = user.session.run();
        QCOMPARE(run.explanation()->findings.at(0).rank, RankId(5));
        QVERIFY(!run.lanes().foldedGroups.contains(run.timeline()->groups.front().key));
    }

    void anotherClassAlignsTheRunsAtItsSteps() {
        WindowDriver user;
        user.clickButton("One GPU against two");
        QTest::keyClick(&user.control<QComboBox>("Class of steps"), Qt::Key_End);
        user.settle();
        for (OpenRun* run : {&user.session.baseline(), &user.session.run()}) {
            const Analysis& analysis = run->explanation()->analysis;
            QCOMPARE(analysis.classes.front().kind, StepClass::Prefill);
            QVERIFY(run->viewport().span().contains(analysis.step(analysis.classes.front().typical).span));
        }
    }

    void computeThatDidNotShrinkLeadsToItsWorstRole() {
        WindowDriver user;
        user.clickButton("One GPU against two");
        user.goTo("did not shrink");
        QCOMPARE(user.visible<TableView>().currentIndex().data().toString(), "norm");
        QVERIFY(user.session.baseline().highlight()->filter() == EventFilter::ofRole(Role::Norm));
    }

    void aRowLightsBothRunsAndOverlaysTheirHistograms() {
        WindowDriver user;
        user.clickButton("One GPU against two");
        user.clickRow(0);
        QVERIFY(user.session.baseline().highlight()->count() > 0);
        QCOMPARE(user.session.run().highlight()->count(), 2 * user.session.baseline().highlight()->count());
        QCOMPARE(user.visible<HistogramChart>().series().size(), size_t(2));
    }
};

QTEST_MAIN(TestWindowComparison)
#include "test_window_comparison.moc"
