#include "core/base/json.h"
#include "tests/support/command.h"
#include "tests/support/export_builder.h"

#include <QFileInfo>
#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

/// Three GEMMs of 1, 2 and 3 ms and a kernel of 4 ms that no rule knows, in 13 ms.
QString smallTrace() {
    ExportBuilder t;
    auto& w = t.worker(100);
    w.kernel("gemm", {0, kMillisecond});
    w.kernel("gemm", {2 * kMillisecond, 4 * kMillisecond});
    w.kernel("gemm", {5 * kMillisecond, 8 * kMillisecond});
    w.kernel("mystery", {9 * kMillisecond, 13 * kMillisecond});
    return t.path();
}

/// The folder of a new report.
QString reportOf(const QStringList& arguments) {
    QString folder = scratchPath("report");
    const CommandResult result = runCommand(arguments + QStringList{"--out", folder});
    if (result.exitCode != 0)
        QTest::qFail(qPrintable(result.err), __FILE__, __LINE__);
    return folder;
}

qint64 firstRankFigure(const QString& folder, const std::string& pointer) {
    const Json report = Json::parse(readFile(folder + "/report.json").toStdString());
    return report.at(Json::json_pointer("/analysis/ranks/0/" + pointer)).get<qint64>();
}

/// For tables without quoted cells.
QStringList kernelColumn(const QString& folder, const QString& key) {
    QStringList lines = QString::fromUtf8(readFile(folder + "/tables/kernels.csv")).remove('\r').trimmed().split('\n');
    const qsizetype column = lines.takeFirst().split(',').indexOf(key);
    for (QString& line : lines)
        line = line.section(',', column, column);
    return lines;
}

} // namespace

class TestCommand : public QObject {
    Q_OBJECT

private slots:
    void writesTheReport() {
        const QString folder = reportOf({smallTrace(), "--window", "all"});
        QVERIFY(readFile(folder + "/report.md").contains("`mystery`"));
        QCOMPARE(firstRankFigure(folder, "budget_ns/compute"), 10 * kMillisecond);
        QCOMPARE(firstRankFigure(folder, "budget_ns/idle"), 3 * kMillisecond);
        QCOMPARE(kernelColumn(folder, "kernel_name"), QStringList({"gemm", "mystery"}));
        QCOMPARE(kernelColumn(folder, "total_time_ns"), QStringList({"6000000", "4000000"}));
        QCOMPARE(kernelColumn(folder, "p90_duration_us").value(0).toDouble(), 2'800.0);
    }

    void writesTheSameBytesEachTime() {
        const QString first = reportOf({fixture("tp2_straggler")});
        const QString second = reportOf({fixture("tp2_straggler")});
        for (const char* file : {"/report.md", "/report.json", "/tables/kernels.csv"})
            QVERIFY2(!readFile(first + file).isEmpty() && readFile(first + file) == readFile(second + file), file);
    }

    void windowLimitsTheBudget() {
        const QString folder = reportOf({smallTrace(), "--window", "3ms:6ms"});
        QCOMPARE(firstRankFigure(folder, "total_ns"), 3 * kMillisecond);
        QCOMPARE(firstRankFigure(folder, "budget_ns/compute"), 2 * kMillisecond);
    }

    void optionsShapeTheKernelTable() {
        const QString folder = reportOf({smallTrace(), "--kernel-limit", "1", "--no-kernel-percentiles"});
        QCOMPARE(kernelColumn(folder, "p50_duration_us"), QStringList{""});
    }

    void categoriesComeFromAFile() {
        const QString rules = scratchFile("rules.json", R"({"moe": ["mystery"]})");
        QCOMPARE(firstRankFigure(reportOf({smallTrace(), "--window", "all", "--categories", rules}), "compute_ns/moe"),
                 4 * kMillisecond);
    }

    void anEmptyCaptureIsExplained() {
        const CommandResult result = runCommand({ExportBuilder().path(), "--out", scratchPath("report")});
        QCOMPARE(result.exitCode, 0);
        QVERIFY(result.out.contains("no kernels"));
    }

    void aReportInPlaceOfATraceIsNamedAsOne() {
        const QString stored = reportOf({smallTrace()}) + "/report.json";
        for (const QStringList& runs : {QStringList{stored}, {smallTrace(), "--baseline", stored}}) {
            const CommandResult result = runCommand(runs + QStringList{"--out", scratchPath("report")});
            QCOMPARE(result.exitCode, 1);
            QVERIFY2(result.err.contains("a report, not a trace") && result.err.contains("--sweep"),
                     qPrintable(result.err));
        }
    }

    void aFileInTheWayIsMovedAsideWithALine() {
        const QString notes = scratchFile("report.md", "mine");
        const QString folder = QFileInfo(notes).path();
        const CommandResult result = runCommand({smallTrace(), "--out", folder});
        QCOMPARE(result.exitCode, 0);
        QVERIFY2(result.err.contains("It is now " + folder + "/report.earlier-1.md"), qPrintable(result.err));
        QCOMPARE(readFile(folder + "/report.earlier-1.md"), "mine");
    }

    void anInputInTheWayIsRefused() {
        for (const char* option : {"--phase-map", "--categories"}) {
            const QString rules = scratchFile("report.json", R"({"gemm": "mystery"})");
            const CommandResult result = runCommand({smallTrace(), option, rules, "--out", QFileInfo(rules).path()});
            QVERIFY2(result.exitCode == 1 && result.err.contains("is an input"), qPrintable(result.err));
            QCOMPARE(filesIn(QFileInfo(rules).path()).keys(), QStringList("report.json"));
        }
    }

    void theGateFailsOnlyBeyondItsLimit() {
        const auto lasting = [](Nanos time) {
            ExportBuilder builder;
            builder.worker(10).kernel("gemm", {0, time});
            return builder.path();
        };
        const QString fast = lasting(10 * kMillisecond);
        const QString slow = lasting(11 * kMillisecond);
        const QString out = scratchPath("report");
        const auto gate = [&](const QString& run, const QString& baseline, const char* limit) {
            return runCommand({run, "--baseline", baseline, "--fail-if-slower", limit, "--out", out}).exitCode;
        };
        QCOMPARE(gate(fast, slow, "0"), 0);
        QCOMPARE(gate(slow, fast, "10.1"), 0);
        QCOMPARE(gate(slow, fast, "-1"), 2);
        QCOMPARE(gate(ExportBuilder().path(), fast, "5"), 1);
        QCOMPARE(runCommand({slow, "--fail-if-slower", "5", "--out", out}).exitCode, 2);
        QCOMPARE(gate(slow, fast, "9.9%"), 3);

        const Json comparison = Json::parse(readFile(out + "/comparison.json").toStdString());
        QCOMPARE(comparison["verdict"].get<QString>(), "slower");
        QCOMPARE(comparison["speedup"].get<double>(), 10.0 / 11);
        QCOMPARE(comparison["bridge"].at(0)["part"].get<QString>(), "gemm");
        QCOMPARE(comparison["bridge"].at(0)["delta_ms"].get<double>(), 1.0);
    }

    void aGateThatFailsWithinTheNoiseSaysWhy() {
        QStringList stretch;
        for (const char* table :
             {"CUPTI_ACTIVITY_KIND_KERNEL", "CUPTI_ACTIVITY_KIND_MEMCPY", "CUPTI_ACTIVITY_KIND_RUNTIME", "NVTX_EVENTS"})
            stretch << QString("update %1 set start = start + start / 100, end = end + end / 100").arg(table);
        const QString slower = editedCopy("pooled", stretch);
        const CommandResult result = runCommand(
            {slower, "--baseline", fixture("pooled"), "--fail-if-slower", "0.5", "--out", scratchPath("report")});
        QCOMPARE(result.exitCode, 3);
        QVERIFY2(result.out.contains(QRegularExpression("allows 0.5%. The verdict says no change")),
                 qPrintable(result.out));
    }

    void anUnknownClassIsAWrongCommandLineWithTheList() {
        for (const char* name : {"prefil", "mixed"}) {
            const CommandResult result =
                runCommand({fixture("pooled"), "--class", name, "--out", scratchPath("report")});
            QCOMPARE(result.exitCode, 2);
            QVERIFY(result.err.contains("prefill") && result.err.contains("decode"));
        }
    }

    void helpAndVersion() {
        QVERIFY(runCommand({"--help"}).out.contains("--window"));
        QCOMPARE(runCommand({"--version"}).out.trimmed(), "nsys-llm-explain " NSX_VERSION);
    }

    void failuresSayWhyAndWriteNothing() {
        const QString trace = smallTrace();
        const QString out = scratchPath("report");
        const auto failsWith = [&](int exitCode, const QString& text, const QStringList& arguments) {
            const CommandResult result = runCommand(arguments);
            QVERIFY2(result.exitCode == exitCode && result.err.contains(text), qPrintable(result.err));
            QVERIFY(!QFileInfo::exists(out));
        };
        failsWith(2, "Name a run", {"--out", out});
        failsWith(2, "--out", {trace});
        failsWith(2, "colour", {trace, "--out", out, "--colour"});
        failsWith(2, "--window", {trace, "--out", out, "--window", "2s:1s"});
        failsWith(2, "--kernel-limit", {trace, "--out", out, "--kernel-limit", "0"});
        failsWith(1, "missing.sqlite", {scratchPath("missing.sqlite"), "--out", out});
        failsWith(1, "none of the capture", {trace, "--out", out, "--window", "5s:6s"});
        failsWith(2, "needs a --baseline", {trace, "--out", out, "--baseline-window", "all"});
        failsWith(1, "none of the capture", {trace, "--out", out, "--baseline", trace, "--baseline-window", "5s:6s"});
        failsWith(1, "occupied", {trace, "--out", scratchFile("occupied", "a file")});
    }
};

QTEST_GUILESS_MAIN(TestCommand)
#include "test_command.moc"
