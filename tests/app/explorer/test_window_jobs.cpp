#include "tests/app/explorer/window_driver.h"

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
