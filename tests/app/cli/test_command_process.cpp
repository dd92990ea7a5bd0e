#include "tests/support/command.h"
#include "tests/support/export_builder.h"

#include <QDir>
#include <QProcess>
#include <QTest>

#include <csignal>

using namespace nsx;
using namespace nsx::test;

namespace {

#if defined(Q_OS_LINUX) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
constexpr bool kCanLimitAddresses = true;
#else
constexpr bool kCanLimitAddresses = false;
#endif

/// The command, held at a point where it has an unpacked copy and a half-made export: its second file is a report, and
/// the stand-in for nsys waits until the command is gone.
class HeldCommand {
public:
    explicit HeldCommand(const QString& root, const QString& before = {}) : m_root(root) {
        const QString nsys = root + "/bin/nsys";
        putFile(nsys, "#!/bin/sh\n: >\"$TMPDIR/../held\"\nwhile kill -0 $PPID; do sleep 0.1; done\n");
        QFile::setPermissions(nsys, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        putFile(root + "/b.nsys-rep", "report");
        QFile::remove(root + "/held");
        m_process.setWorkingDirectory(root);
        m_process.start(
            "sh", {"-c",
                   before + R"(mkdir -p tmp; gzip -c "$1" >a.gz; export TMPDIR=$PWD/tmp XDG_CACHE_HOME=$PWD/cache )"
                            R"(PATH=$PWD/bin:$PATH; exec "$0" a.gz b.nsys-rep --out out)",
                   commandPath(), fixture("tp1_host")});
        if (!QTest::qWaitFor([&] { return QFileInfo::exists(root + "/held"); }, 60'000))
            qFatal("%s", m_process.readAllStandardError().constData());
    }
    ~HeldCommand() { end(SIGKILL); }
    Q_DISABLE_COPY_MOVE(HeldCommand)

    void send(int signal) const {
        if (m_process.processId() > 0)
            kill(pid_t(m_process.processId()), signal);
    }
    /// The signal that ended it, or 0.
    int end(int signal) {
        send(signal);
        m_process.waitForFinished();
        return m_process.exitStatus() == QProcess::CrashExit ? m_process.exitCode() : 0;
    }
    QStringList temporaries() const {
        return QDir(m_root + "/tmp").entryList(QDir::AllEntries | QDir::NoDotAndDotDot) +
               QDir(m_root + "/cache/nsys-llm-explorer").entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
    }

private:
    QString m_root;
    QProcess m_process;
};

CommandResult runUnder(const QString& limits, const QStringList& arguments) {
    QProcess process;
    process.start("bash", QStringList{"-c", "ulimit " + limits + R"( && exec "$0" "$@")", commandPath()} + arguments);
    process.waitForFinished(120'000);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAllStandardOutput(),
            process.readAllStandardError()};
}

/// A kernel every 10 µs on each of 32 ranks, in steps of 5 ms.
QString denseTrace() {
    ExportBuilder builder;
    builder.stringId("gemm");
    builder.stringId("sampling");
    builder.sql("with recursive n(i) as (select 0 union all select i + 1 from n where i < 1599999) insert into "
                "CUPTI_ACTIVITY_KIND_KERNEL(start, end, deviceId, globalPid, demangledName) select i / 32 * 10000, "
                "i / 32 * 10000 + 9000, 0, i % 32 << 24, i / 32 % 500 = 0 from n");
    builder.sql("with recursive n(i) as (select 0 union all select i + 1 from n where i < 3199) insert into "
                "NVTX_EVENTS(start, end, eventType, globalTid, text) select i / 32 * 5000000, (i / 32 + 1) * 5000000, "
                "59, i % 32 << 24, 'step' from n");
    return builder.path();
}

/// A mark every millisecond with a long name of its own: 100 MB, which an estimate by rows does not foresee.
QString wordyTrace() {
    ExportBuilder builder;
    builder.worker(10).kernel("gemm", {0, kSecond});
    builder.sql(
        "with recursive n(i) as (select 0 union all select i + 1 from n where i < 999) insert into "
        "NVTX_EVENTS(start, eventType, globalTid, text) select i * 1000000, 34, 1, i || hex(zeroblob(50000)) from n");
    return builder.path();
}

} // namespace

class TestCommandProcess : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() {
        // A test runner may have been started with them ignored, which the command would inherit and respect.
        for (const int signal : {SIGINT, SIGHUP})
            std::signal(signal, SIG_DFL);
    }

    void aSignalLeavesNothingBehind() {
        for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
            HeldCommand command(scratchPath("root"));
            QCOMPARE(command.temporaries().size(), 2);
            QCOMPARE(command.end(signal), signal);
            QCOMPARE(command.temporaries(), QStringList());
        }
    }

    void aSignalThatWasIgnoredStaysSo() {
        HeldCommand command(scratchPath("root"), "trap '' HUP; ");
        command.send(SIGHUP);
        QCOMPARE(command.end(SIGTERM), SIGTERM);
    }

    void theNextRunRemovesWhatAKilledOneLeftButNotALiveOnes() {
        const QString root = scratchPath("root");
        HeldCommand live(root);
        const QStringList inUse = live.temporaries();
        HeldCommand(root).end(SIGKILL);
        QCOMPARE(live.temporaries().size(), 4);
        HeldCommand(root).end(SIGTERM);
        QCOMPARE(live.temporaries(), inUse);
    }

    void aLimitOnFileSizeIsAnErrorThatLeavesNothing() {
        const QString out = scratchPath("out");
        const CommandResult result = runUnder("-f 8", {fixture("tp1_host"), "--out", out});
        QVERIFY2(result.exitCode == 1 && result.err.contains("File too large"), qPrintable(result.err));
        QVERIFY(filesIn(out).isEmpty());
    }

    // The sanitizers reserve terabytes.
    void underAnAddressLimitThreadsCostNoRoomAndARefusalSaysWhatToDo() {
        if (!kCanLimitAddresses)
            QSKIP("An address limit needs Linux, and a build without sanitizers.");
        const QStringList arguments = {denseTrace(), "--out", scratchPath("out"), "--threads", "64"};
        const CommandResult roomy = runUnder("-v 300000", arguments);
        QVERIFY2(roomy.exitCode == 0, qPrintable(roomy.err));
        const CommandResult tight = runUnder("-v 150000", arguments);
        QVERIFY2(tight.exitCode == 1 && tight.err.contains(QRegularExpression("needs about .* MiB.*--window A:B")),
                 qPrintable(tight.err));
        const CommandResult part = runUnder("-v 150000", arguments + QStringList{"--window", "100ms:150ms"});
        QVERIFY2(part.exitCode == 0 && part.out.contains("Only the chosen span"), qPrintable(part.err));
    }

    void runningOutOfMemoryInMidReadEndsTheSameWay() {
        if (!kCanLimitAddresses)
            QSKIP("An address limit needs Linux, and a build without sanitizers.");
        const QStringList arguments = {wordyTrace(), "--out", scratchPath("out"), "--threads", "1"};
        const CommandResult whole = runUnder("-v 150000", arguments);
        QVERIFY2(whole.exitCode == 1 && whole.err.contains(QRegularExpression("more than the .* MiB.*--window A:B")),
                 qPrintable(whole.err));
        const CommandResult part = runUnder("-v 150000", arguments + QStringList{"--window", "100ms:150ms"});
        QVERIFY2(part.exitCode == 0 && part.out.contains("Only the chosen span"), qPrintable(part.err));
    }
};

QTEST_GUILESS_MAIN(TestCommandProcess)
#include "test_command_process.moc"
