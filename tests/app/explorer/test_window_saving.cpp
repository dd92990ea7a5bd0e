#include "tests/app/explorer/window_driver.h"
#include "tests/support/command.h"

#include <QProcess>

using namespace nsx;
using namespace nsx::test;

namespace {

CommandResult runExplorer(const QStringList& arguments) {
    QProcess process;
    process.setEnvironment(QProcess::systemEnvironment() << "XDG_CONFIG_HOME=" + scratchPath("settings"));
    process.start(QFileInfo(commandPath()).dir().filePath("nsys-llm-explorer"), arguments);
    process.waitForFinished(120'000);
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace

class TestWindowSaving : public QObject {
    Q_OBJECT
private slots:
    void aNameWithoutItsEndingStillAsksBeforeReplacing_data() {
        QTest::addColumn<QString>("typed");
        for (const char* typed : {"keep", "keep.v2", "keep.view.json"})
            QTest::newRow(typed) << typed;
    }
    void aNameWithoutItsEndingStillAsksBeforeReplacing() {
        QFETCH(QString, typed);
        const QString kept = scratchFile(typed.endsWith(".json") ? typed : typed + ".view.json", "mine");
        const QDir folder = QFileInfo(kept).dir();
        WindowDriver user;
        user.open(fixture("tp1_host"));
        user.answerDialog(folder.filePath(typed));
        user.answerQuestion("Choose another name", [&] { user.answerDialog(folder.filePath("other")); });
        user.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(readFile(kept), "mine");
        QVERIFY(readFile(folder.filePath("other.view.json")).contains("zoom_ns"));

        user.answerDialog(folder.filePath(typed));
        user.answerQuestion("Replace");
        user.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(readFile(kept).contains("zoom_ns"));
    }

    void aSaveNeverReplacesASideFileOfTheRun() {
        const QString meta = scratchFile("capture_meta.json", "{}");
        putFile(QFileInfo(meta).dir().filePath("trace.sqlite"), readFile(fixture("tp1_host")));
        WindowDriver user;
        user.open(QFileInfo(meta).path());
        user.answerDialog(meta);
        user.answerQuestion("Replace");
        user.trigger("chromeTrace");
        QVERIFY(user.shownText().contains("is an input"));
        QCOMPARE(readFile(meta), "{}");
    }

    void anExportSaysWhatItMovedAside() {
        const QString page = scratchFile("report.html", "mine");
        WindowDriver user;
        user.open(fixture("tp1_host"));
        user.answerDialog(QFileInfo(page).path());
        user.press(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(user.shownText().contains("It is now report.earlier-1.html"));
        QCOMPARE(readFile(QFileInfo(page).dir().filePath("report.earlier-1.html")), "mine");
    }

    void aScreenshotReplacesOnlyAPicture() {
        const QByteArray bytes = readFile(fixture("tp1_host"));
        const QString trace = scratchFile("a.sqlite", bytes);
        const CommandResult refused = runExplorer({"--screenshot", trace, fixture("tp1_eager")});
        QVERIFY2(refused.exitCode == 1 && refused.err.contains("is a trace"), qPrintable(refused.err));
        QVERIFY(readFile(trace) == bytes);

        const QString view =
            scratchFile("a.json", R"({"format_version": 1, "run": {"paths": [")" + trace.toUtf8() + R"("]}})");
        QCOMPARE(runExplorer({view, "--screenshot", view}).exitCode, 1);
        QVERIFY(runExplorer({trace, "--screenshot", view}).err.contains("a.earlier-1.json"));
        QCOMPARE(runExplorer({trace, "--screenshot", view}).exitCode, 0);
        QCOMPARE(filesIn(QFileInfo(view).path()).keys(), QStringList({"a.earlier-1.json", "a.json"}));
    }

    void aStoredReportOpensFromTheCommandLine() {
        const QString out = scratchPath("sweep");
        QCOMPARE(runExplorer({fixture("modelled_tp2.c8f93c6.report.json"), "--export", out}).exitCode, 0);
        QVERIFY(readFile(out + "/sweep.md").contains("modelled"));
    }
};

QTEST_MAIN(TestWindowSaving)
#include "test_window_saving.moc"
