// Scripts rely on the names that a release had. Each folder here lists one release's, and is never edited afterwards.

#include "core/base/json.h"
#include "tests/released/releases.h"
#include "tests/support/command.h"
#include "tests/support/export_builder.h"

#include <QProcess>
#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

/// "/findings[]/kind". An array's items share one path.
void addKeys(const Json& json, const QString& path, QSet<QString>& keys) {
    for (const auto& item : json.items()) {
        const QString inner = path + (json.is_array() ? "[]" : '/' + QString::fromStdString(item.key()));
        if (json.is_object())
            keys << inner;
        if (item.value().is_structured())
            addKeys(item.value(), inner, keys);
    }
}

/// SQL that leaves GPU 0 with that one metric, over the last 5 ms.
QStringList sampling(const QString& metric) {
    return {
        "drop table if exists TARGET_INFO_GPU_METRICS", "drop table if exists GPU_METRICS",
        "create table TARGET_INFO_GPU_METRICS as select 0 as typeId, 1 as metricId, '" + metric + "' as metricName",
        "create table GPU_METRICS as with recursive n(i) as (select 0 union all select i + 1 from n where i < 9999) "
        "select (select max(end) from CUPTI_ACTIVITY_KIND_KERNEL) - i * 500 as timestamp, 0 as typeId, 1 as metricId, "
        "50 as value from n"};
}

/// An artifact folder whose trace has what no bundled one does: a memory peak, GPU metrics and a cuBLAS call.
QString fullFolder() {
    const QString trace = editedCopy(
        "tp1_malloc",
        QStringList{
            "create table if not exists CUBLAS_EVENTS(start, end, globalTid, nameId)",
            "insert into CUBLAS_EVENTS(start, end, globalTid, nameId) select start, end, globalTid, nameId from "
            "CUPTI_ACTIVITY_KIND_RUNTIME limit 1"} +
            sampling("SMs Active"));
    QString folder = QFileInfo(trace).path();
    putFile(folder + "/nvidia_smi.csv", "timestamp, index, utilization.gpu [%]\n2026/12/25 06:00:00.500, 0, 10 %\n");
    putFile(
        folder + "/capture_meta.json",
        R"({"host": "a", "slurm_job_id": "7", "start_ts": "", "stop_ts": "", "target_command": [], "target_exit_code": 0, "captures": {}})");
    return folder;
}

/// More range names than a table keeps, which adds a note to it.
QString traceOfManyRanges() {
    ExportBuilder trace;
    Worker& worker = trace.worker(1);
    for (int range = 0; range < 1001; ++range) {
        worker.push(QString("request %1").arg(range));
        worker.launch("gemm", kMicrosecond);
        worker.pop();
    }
    return trace.path();
}

} // namespace

class TestReleasedNames : public QObject {
    Q_OBJECT
    QSet<QString> m_keys;
    QMap<QString, QString> m_headers;

private slots:
    void initTestCase() {
        const QString full = fullFolder();
        const std::vector<QStringList> runs = {
            {full, "--baseline", fixture("tp1_eager")},
            {editedCopy("modelled_tp2", sampling("NVLink RX Requests User Data [Throughput %]")), "--baseline",
             fixture("modelled_tp1")},
            {fixture("tp2_straggler")},
            {fixture("idle_short")},
            {traceOfManyRanges()},
            {ExportBuilder().path()}};
        for (const QStringList& arguments : runs) {
            const QString out = scratchPath("out");
            QCOMPARE(runCommand(arguments + QStringList{"--out", out}).exitCode, 0);
            const auto files = filesIn(out);
            for (auto file = files.begin(); file != files.end(); ++file) {
                if (file.key().endsWith(".json"))
                    addKeys(Json::parse(file->toStdString()), file.key() + ' ', m_keys);
                else
                    m_headers[file.key()] = QString::fromUtf8(*file).section('\n', 0, 0);
            }
        }
    }

    void everyJsonKeyStillExists() {
        QStringList missing = releasedLines("json_keys.txt");
        missing.removeIf([this](const QString& key) { return m_keys.contains(key); });
        QVERIFY2(missing.isEmpty(), qPrintable(missing.join('\n')));
    }

    void everyCsvFileStillBeginsWithItsColumns() {
        for (const QString& line : releasedLines("csv_columns.txt"))
            QVERIFY2((m_headers.value(line.section(' ', 0, 0)) + ',').startsWith(line.section(' ', 1) + ','),
                     qPrintable(line));
    }

    void everyOptionOfTheCommandStillExists() { requireOptions("nsys-llm-explain", runCommand({"--help"}).out); }

    void everyOptionAndVariableOfTheCaptureScriptStillExists() {
        if (QSysInfo::kernelType() != "linux")
            QSKIP("The capture script is for Linux.");
        QProcess script;
        script.start("bash", {sourcePath("../packaging/capture/nsys-llm-capture"), "--help"});
        QVERIFY(script.waitForFinished());
        requireOptions("nsys-llm-capture", script.readAllStandardOutput());
    }

    void ruleFilesStillApply() {
        for (const QString& release : releaseFolders()) {
            const QString out = scratchPath("out");
            QCOMPARE(runCommand({fixture("tp1_eager"), "--out", out, "--phase-map", release + "/phases.json",
                                 "--categories", release + "/categories.json"})
                         .exitCode,
                     0);
            const QByteArray phases = readFile(out + "/tables/phase_split.csv");
            QVERIFY(phases.contains("\nlayers,") && phases.contains("\noutput,"));
            const Json compute =
                Json::parse(readFile(out + "/report.json").toStdString())["analysis"]["ranks"][0]["compute_ns"];
            QVERIFY(compute["moe"] > 0 && compute["rope"] > 0 && compute["norm"] == 0);
        }
    }
};

QTEST_GUILESS_MAIN(TestReleasedNames)
#include "test_released_names.moc"
