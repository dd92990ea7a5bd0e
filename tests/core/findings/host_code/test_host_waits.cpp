// Gaps in which the launching thread sleeps, polls or waits for another.

#include "tests/support/diagnosis.h"
#include "tests/support/predictions.h"
#include "tests/support/sampled_loop.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr Nanos kMs = kMillisecond;
constexpr int kSteps = SampledLoop::kSteps;
constexpr int kOther = 11;

} // namespace

class TestHostWaits : public QObject {
    Q_OBJECT

private slots:
    void otherThreadsExplainNothingUnlessAwaited_data() {
        QTest::addColumn<QString>("meanwhile");
        QTest::addColumn<QString>("otherwise");
        QTest::addColumn<QString>("subject");
        const QString wait = "run > " + inPython("wait", "threading.py");
        QTest::newRow("a worker") << "run > collate" << wait << "collate";
        QTest::newRow("a worker that is sampled only at work") << "run > collate"
                                                               << ""
                                                               << "collate";
        QTest::newRow("asleep") << wait << wait << "fetch";
        QTest::newRow("in time.sleep") << "run > heartbeat"
                                       << "run > heartbeat"
                                       << "fetch";
        QTest::newRow("always busy") << "run > a"
                                     << "run > b"
                                     << "fetch";
    }
    void otherThreadsExplainNothingUnlessAwaited() {
        QFETCH(QString, meanwhile);
        QFETCH(QString, otherwise);
        QFETCH(QString, subject);
        SampledLoop loop;
        loop.repeat(kSteps, [&](int) {
            const Span span =
                loop.work(3 * kMs, "main > step:30 > fetch > " + inPython("wait", "threading.py"), "Blocking Wait");
            loop.sample(kOther, span, meanwhile);
            loop.sample(kOther, {span.end, span.end + SampledLoop::kGpuTime}, otherwise);
        });
        const ExplanationPtr explanation = loop.explained();
        QCOMPARE(findingsOf(*explanation), QStringList("host_bound " + subject));
        QVERIFY_SAYS(explanation->findings[0], subject == "fetch" ? "the thread is asleep" : "runs on thread 11");
        QVERIFY_NEAR(explanation->findings[0].fix.step.value_or(0), 2.0 * kMs, 10'000);
    }

    void aLongGapIsAPauseUnlessTheHostIsSeenAtWork_data() {
        QTest::addColumn<QStringList>("stacks");
        QTest::addColumn<QString>("state");
        QTest::addColumn<QString>("finding");
        QTest::newRow("asleep") << QStringList{"idle > " + inPython("wait", "threading.py")} << "Blocking Wait"
                                << "";
        QTest::newRow("perhaps in time.sleep") << QStringList{"pace"} << "Running"
                                               << "";
        QTest::newRow("polling") << QStringList{"recv_requests > spin:1", "recv_requests > spin:2"} << "Running"
                                 << "";
        QTest::newRow("an idle loop") << QStringList{"check_memory", "pick_batch"} << "Running"
                                      << "";
        QTest::newRow("asking for work") << QStringList{"fetch_job:1", "fetch_job:2"} << "Running"
                                         << "";
        QTest::newRow("work on a request") << QStringList{"add_request > build:1", "add_request > build:2"} << "Running"
                                           << "slow_steps build";
        QTest::newRow("waiting for the compiler") << QStringList{inLibrary("compile", "triton/compiler/compiler.py") +
                                                                 " > " + inPython("_try_wait", "subprocess.py")}
                                                  << "Blocking Wait"
                                                  << "slow_steps compile";
        QTest::newRow("on many lines") << QStringList{"rebuild:1", "rebuild:2"} << "Running"
                                       << "slow_steps rebuild";
        QTest::newRow("uninterruptible") << QStringList{"tidy"} << "Uninterruptible"
                                         << "slow_steps tidy";
    }
    void aLongGapIsAPauseUnlessTheHostIsSeenAtWork() {
        QFETCH(QStringList, stacks);
        QFETCH(QString, state);
        QFETCH(QString, finding);
        SampledLoop loop;
        loop.repeat(kSteps, [&](int step) {
            for (int i = 0; step % 10 == 5 && i < 100; ++i)
                loop.work(kMs, "main > step:30 > " + stacks[i % stacks.size()], state);
        });
        const ExplanationPtr explanation = loop.explained();
        QCOMPARE(explanation->analysis.run->steps.pauses.size(), finding.isEmpty() ? 2 : 0);
        QCOMPARE(findingsOf(*explanation).filter("slow_steps").join(','), finding);
    }

    void aThreadThatHardlyRunsIsNotBlamedForItsSleep() {
        SampledLoop loop(CodeLanguage::Native);
        loop.repeat(kSteps, [&](int) {
            loop.work(kMs, "main@/opt/app > step@/opt/app > prepare@/opt/app");
            loop.work(9 * kMs, {});
        });
        const ExplanationPtr explanation = loop.explained();
        QCOMPARE(findingsOf(*explanation), QStringList({"host_bound", "host_bound prepare"}));
        QCOMPARE(explanation->findings[1].recoverable, 1.0 * kMs * kSteps);
    }

    void aThreadThatIsDoneLongBeforeASleepEndsDidNotEndIt_data() {
        QTest::addColumn<QString>("afterwards");
        QTest::addColumn<QString>("finding");
        QTest::newRow("the launcher sleeps on") << "Blocking Wait"
                                                << "host_bound fetch";
        QTest::newRow("it wakes, and works") << "Running"
                                             << "host_bound collate";
    }
    void aThreadThatIsDoneLongBeforeASleepEndsDidNotEndIt() {
        QFETCH(QString, afterwards);
        QFETCH(QString, finding);
        SampledLoop loop;
        loop.repeat(kSteps, [&](int) {
            loop.sample(kOther, loop.work(6 * kMs, "main > step:30 > fetch", "Blocking Wait"), "run > collate");
            loop.work(4 * kMs, "main > step:30 > fetch", afterwards);
        });
        QCOMPARE(findingsOf(*loop.explained()).front(), finding);
    }

    void aSleepGoesToAnotherProcessWhoseWorkEndsIt_data() {
        QTest::addColumn<int>("workMs");
        QTest::addColumn<QString>("finding");
        QTest::newRow("it ends with the sleep") << 8 << "host_bound schedule";
        QTest::newRow("it ends well before") << 5 << "host_bound receive";
    }
    void aSleepGoesToAnotherProcessWhoseWorkEndsIt() {
        QFETCH(int, workMs);
        QFETCH(QString, finding);
        SampledLoop loop;
        const qint64 scheduler = loop.builder.worker(20).globalTid();
        loop.repeat(kSteps, [&](int) {
            const Span sleep = loop.work(8 * kMs, "main > step:30 > receive", "Blocking Wait");
            for (qint64 time = sleep.start + kMs / 2; time < sleep.start + workMs * kMs; time += kMs)
                loop.builder.insert("NVTX_EVENTS", "start, eventType, globalTid, domainId, jsonText",
                                    {time, 34, scheduler, 1, loop.payload("serve > schedule")});
        });
        QCOMPARE(findingsOf(*loop.explained()), QStringList(finding));
    }
};

QTEST_GUILESS_MAIN(TestHostWaits)
#include "test_host_waits.moc"
