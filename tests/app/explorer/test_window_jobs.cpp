#include "tests/app/explorer/window_driver.h"
#include "tests/support/export_builder.h"

using namespace nsx;
using namespace nsx::test;

/// These run under ThreadSanitizer too, so none may start a process: it takes Qt's vfork for a fork, and gives up.
class TestWindowJobs : public QObject {
    Q_OBJECT

private slots:
    void aSecondTraceReplacesOneThatIsLoading() {
        WindowDriver user;
        user.drop(fixture("tp1_eager"));
        user.drop(fixture("train"));
        user.settle();
        QTest::qWait(300);
        QCOMPARE(user.window.windowTitle(), "train");
    }

    void cancellingKeepsWhatWasOpen() {
        WindowDriver user;
        user.open(fixture("train"));
        user.drop(fixture("tp1_eager"));
        user.clickButton("Cancel");
        QTest::qWait(300);
        QCOMPARE(user.window.windowTitle(), "train");
        QVERIFY(!user.session.progress());
    }

    void closingDuringALoadLeavesNoJobBehind() {
        {
            WindowDriver user;
            user.drop(fixture("tp1_eager"));
            QVERIFY(Job::isAnyRunning());
            QVERIFY(user.window.close());
        }
        QVERIFY(!Job::isAnyRunning());
    }

    void aJobThatThrowsEndsAndIsReported_data() {
        QTest::addColumn<QString>("shown");
        for (const char* shown : {"out of step", "unknown exception"})
            QTest::newRow(shown) << shown;
    }
    void aJobThatThrowsEndsAndIsReported() {
        QFETCH(QString, shown);
        WindowDriver user;
        QPushButton trigger;
        Job job;
        connect(&trigger, &QPushButton::clicked, [&] {
            job.start(
                [shown](Progress&) -> int {
                    if (shown == "out of step")
                        throw std::logic_error("out of step");
                    throw QPoint();
                },
                [](int) { QFAIL("It has no result"); });
        });
        QTest::mouseClick(&trigger, Qt::LeftButton);
        QVERIFY(job.isRunning());
        user.settle();
        QVERIFY(user.shownText().contains("a fault of its own") && user.shownText().contains(shown));
        user.clickButton("Dismiss");
    }

    void aLargeTableIsSortedWhileTheWindowGoesOn() {
        constexpr int kRows = 50'000;
        Table table = {{{"name", "Name", Unit::Name}, {"count", "Count", Unit::Id}}};
        for (int row = 0; row < kRows; ++row)
            table.add({{"row " + QString::number(row), row * 7919 % kRows}});
        TableView view;
        view.setTable(std::move(table));
        view.show();
        const auto nameAt = [&](int row) { return view.model()->index(row, 0).data().toString(); };
        QTest::keyClick(&view, Qt::Key_Down);
        const std::vector<size_t> chosen = view.chosenRows();
        QTest::mouseClick(view.header()->viewport(), Qt::LeftButton, {},
                          {view.header()->sectionViewportPosition(1) + 20, 8});
        // The click has returned, and the work is not done.
        QVERIFY(Job::isAnyRunning());
        QCOMPARE(nameAt(1), "row 1");
        WindowDriver::settle();
        for (const int row : {0, 1, kRows - 1})
            QCOMPARE(view.model()->index(row, 1).data().toInt(), row);
        QVERIFY(chosen.size() == 1 && view.chosenRows() == chosen);
    }

    void aBaselineThatIsTooLargeGetsASpanOfItsOwn() {
        // Enough for the one, and too little for the other.
        ExportBuilder little;
        little.worker(10).launch("gemm", kMillisecond);
        WindowDriver user;
        user.session.open({.paths = {little.path()},
                           .baselinePaths = {fixture("tp1_spike")},
                           .runOptions = {.import = {.memoryBytes = 500'000}}});
        user.settle();
        QVERIFY2(user.shownText().contains("--baseline-window A:B"), qPrintable(user.shownText()));
        user.answerDialog("100ms:130ms");
        user.clickButton("Load a span…");
        QVERIFY(user.session.comparison());
        QCOMPARE(user.session.baseline().explanation()->analysis.choice.mode, WindowChoice::Range);
        QCOMPARE(user.session.run().explanation()->analysis.choice.mode, WindowChoice::Auto);
        user.press(Qt::Key_F5);
        QVERIFY(!user.shownText().contains("Load only a span"));
    }

    void aChangedFileIsOfferedForReloading() {
        const QString trace = scratchFile("run.sqlite", readFile(fixture("tp1_host")));
        WindowDriver user;
        user.open(trace);
        QVERIFY(QFile::remove(trace) && QFile::copy(fixture("tp1_malloc"), trace));
        QTRY_VERIFY_WITH_TIMEOUT(user.shownText().contains("changed on disk"), 20'000);
        user.clickButton("Reload");
        QVERIFY(user.shownText().contains("Allocating memory"));
    }
};

QTEST_MAIN(TestWindowJobs)
#include "test_window_jobs.moc"
