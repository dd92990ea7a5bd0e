#include "core/base/files/text_file.h"
#include "core/import/side_files/secrets.h"
#include "core/import/side_files/smi_csv.h"
#include "core/report/report.h"
#include "tests/support/diagnosis.h"
#include "tests/support/report_bytes.h"

#include <QDir>
#include <QTest>

#include <thread>

using namespace nsx;
using namespace nsx::test;

namespace {

const char* const kSamples = "timestamp, index, name, utilization.gpu [%], memory.used [MiB], power.draw [W]\n"
                             "2026/12/25 06:00:00.500, 0, NVIDIA H200, 10 %, 3229 MiB, 128.76 W\n"
                             "2026/12/25 06:00:01.500, 0, NVIDIA H200, 30 %, 1000 MiB, 99.50 W\n";

QString folderWith(const QMap<QString, QByteArray>& files) {
    QString folder = QFileInfo(scratchPath("x")).path();
    for (auto file = files.begin(); file != files.end(); ++file)
        putFile(folder + '/' + file.key(), *file);
    return folder;
}

/// Two seconds from 06:00 local time, an hour ahead of UTC.
QByteArray traceFrom(const QString& host) {
    ExportBuilder builder;
    builder.worker(10).kernel("gemm", {0, 2 * kSecond});
    builder.sql("create table TARGET_INFO_SESSION_START_TIME as select 1798174800000000000 as utcEpochNs, "
                "'2026-12-25T05:00:00' as utcTime, '2026-12-25T06:00:00' as localTime");
    builder.sql("create table TARGET_INFO_SYSTEM_ENV as select 'Hostname' as name, '" + host + "' as value");
    return readFile(builder.path());
}

/// Puts a stand-in for nsys on the PATH, and the cache in a scratch folder, which it returns.
QString useNsys(const QByteArray& body) {
    const QString nsys = scratchFile(
        "nsys",
        "#!/bin/sh\nPATH=/usr/bin:/bin\nfor a; do case $a in --help) exit;; --output=*) out=${a#*=};; esac; done\n" +
            body);
    QFile::setPermissions(nsys, QFile::ReadOwner | QFile::ExeOwner);
    qputenv("PATH", QFileInfo(nsys).path().toUtf8());
    const QString cache = scratchPath("cache");
    qputenv("XDG_CACHE_HOME", cache.toUtf8());
    return cache + "/nsys-llm-explorer";
}

} // namespace

class TestArtifacts : public QObject {
    Q_OBJECT
private slots:
    void samplesAsPeopleSaveThemGiveTheSameSummary_data() {
        QTest::addColumn<QString>("text");
        const QString plain = kSamples;
        const auto with = [&](const char* pattern, const char* replacement) {
            return QString(plain).replace(QRegularExpression(pattern), replacement);
        };
        QTest::newRow("as written") << plain;
        QTest::newRow("BOM and CRLF") << QChar(0xfeff) + with("\n", "\r\n");
        QTest::newRow("no units") << with(R"( (%|MiB|W)(?=,|\n))", "");
        QTest::newRow("semicolons, decimal commas") << with(", ", ";").replace(".76", ",76").replace("3229", "3.229");
        QTest::newRow("tabs") << with(", ", "\t");
        QTest::newRow("quoted thousands") << with("3229 MiB", "\"3,229\"");
        QTest::newRow("only the figure quoted") << with("3229 MiB", "\"3229\" MiB");
        QTest::newRow("a title row") << "GPU samples, run 7\n\n" + plain;
        QTest::newRow("ISO dates") << with("2026/12/25 ", "2026-12-25T");
        QTest::newRow("cut in its last value") << plain + "2026/12/25 06:00:02.500, 0, NVIDIA H200, 99 %, 9999 MiB, 1";
    }
    void samplesAsPeopleSaveThemGiveTheSameSummary() {
        QFETCH(QString, text);
        QStringList warnings;
        const SmiGpu gpu = parseSmiCsv(decodeText(text.toUtf8(), "nvidia_smi.csv"), "nvidia_smi.csv", warnings).at(0);
        QCOMPARE(warnings, QStringList());
        QCOMPARE(gpu.mean(SmiGpu::Utilization), 20.0);
        QCOMPARE(gpu.max(SmiGpu::MemoryUsed), 3229.0);
        QCOMPARE(gpu.max(SmiGpu::Power), 128.76);
        QCOMPARE(gpu.samples.at(0).localTime, 1798178400500000000);
    }

    void plainCellsReadAsRewordedOnesDo() {
        const QString plain = "timestamp, index, power.draw [W], memory.used [MiB]\n"
                              "2026/12/31 23:59:59.999, 0, 0.07 W, 143771 MiB\n"
                              "2027/01/01 00:00:00.001, 0, 699.5 W, [N/A]\n";
        // A fourth decimal and a sign lead past the quick paths.
        const QString reworded = QString(plain).replace(", 0, ", "0, 0, +");
        for (const QString& text : {plain, reworded}) {
            QStringList warnings;
            const SmiGpu gpu = parseSmiCsv(text, "nvidia_smi.csv", warnings).at(0);
            QCOMPARE(warnings, QStringList());
            QCOMPARE(gpu.samples.at(0).localTime, 1798761600 * kSecond - kMillisecond);
            QCOMPARE(gpu.samples.at(1).localTime, 1798761600 * kSecond + kMillisecond);
            QCOMPARE(gpu.mean(SmiGpu::Power), (0.07 + 699.5) / 2);
            QCOMPARE(gpu.mean(SmiGpu::MemoryUsed), 143771.0);
        }
    }

    void aTimeInAnotherFormIsAWarningNotAGuess() {
        for (const char* time : {"01/02/2026 06:00:00", "25.12.2026 06:00:00", "2026/12/25 06:00",
                                 "2026/12/25 06:00:61.000", "2026/12/25 24:00:05.000"}) {
            QStringList warnings;
            const QString text = QString(kSamples).replace("2026/12/25 06:00:00.500", time);
            QVERIFY(!parseSmiCsv(text, "nvidia_smi.csv", warnings).at(0).samples.at(0).localTime);
            QVERIFY2(warnings.value(0).contains(fill("line 2 has `%1`", time)), time);
        }
    }

    void samplesWithoutAHeaderAreNotGuessedAt() {
        QStringList warnings;
        QVERIFY(parseSmiCsv("2026/12/25 06:00:00.500, 0, H200, 10, 20, 30, 40, 50, 60\n", "a.csv", warnings).empty());
        QVERIFY(warnings.value(0).startsWith("`a.csv` has no header"));
    }

    void textInAnOldEncodingIsNamedAndNotMisread() {
        const RunPtr run =
            openPath(folderWith({{"trace.sqlite", traceFrom("a")}, {"metadata.txt", "model=caf\xe9\n"}}));
        QCOMPARE(run->sideFiles.warnings,
                 QStringList("`metadata.txt` was not read. The text is not valid UTF-8. Save the file as UTF-8."));
        QCOMPARE(decodeText(QByteArray("\xff\xfe"
                                       "a\0\xe9\0",
                                       6),
                            "saved by PowerShell"),
                 "aé");
    }

    void samplesLandOnTheTracesClock() {
        const RunPtr run = openPath(folderWith({{"trace.sqlite", traceFrom("a")}, {"nvidia_smi.csv", kSamples}}));
        QCOMPARE(run->trace.counterOf(run->trace.devices[0], Counter::SampledUse)->time[0], 500 * kMillisecond);
    }

    void eachNodesSamplesGoToItsOwnRanks_data() {
        QTest::addColumn<QStringList>("names");
        QTest::addColumn<QStringList>("hosts");
        QTest::newRow("by the files' names")
            << QStringList{"trace_a.sqlite", "trace_b.sqlite"} << QStringList{"box", "box"};
        QTest::newRow("by the exports' hosts")
            << QStringList{"0.sqlite", "1.sqlite"} << QStringList{"a.cluster", "b.cluster"};
        QTest::newRow("the first by elimination") << QStringList{"0.sqlite", "trace_b.sqlite"} << QStringList{"x", "y"};
    }
    void eachNodesSamplesGoToItsOwnRanks() {
        QFETCH(QStringList, names);
        QFETCH(QStringList, hosts);
        const RunPtr run = openPath(folderWith({{names[0], traceFrom(hosts[0])},
                                                {names[1], traceFrom(hosts[1])},
                                                {"capture_meta.json", R"({"host": "a"})"},
                                                {"nvidia_smi.csv", kSamples},
                                                {"nvidia_smi_b.csv", QByteArray(kSamples).replace("10 %", "70 %")}}));
        QCOMPARE(run->trace.counterOf(run->trace.devices[0], Counter::SampledUse)->value[0], 10.0);
        QCOMPARE(run->trace.counterOf(run->trace.devices[1], Counter::SampledUse)->value[0], 70.0);
        QCOMPARE(run->trace.counters.size(), size_t(2 * 3));
    }

    void whatDiffersOnAnotherNodeIsReported() {
        const RunPtr run = openPath(folderWith({{"trace_a.sqlite", traceFrom("a")},
                                                {"trace_b.sqlite", traceFrom("b")},
                                                {"metadata.txt", "model=qwen\ntorch=2.11\n"},
                                                {"metadata_b.txt", "model=qwen\ntorch=2.9\nHF_TOKEN=canary\n"},
                                                {"capture_meta.json", R"({"host": "a", "target_exit_code": 0})"},
                                                {"capture_meta_b.json", R"({"host": "b", "target_exit_code": 137})"},
                                                {"nvidia_smi.csv", kSamples},
                                                {"nvidia_smi_b.csv", kSamples}}));
        const QByteArray report = reportBytes(run);
        for (const char* said : {"| torch (b) | `2.9` |", "exit code `137` on `b`", "| `b` | 0 | NVIDIA H200 |",
                                 "\"other_nodes\": [\n      {\n        \"host\": \"b\""})
            QVERIFY2(report.contains(said), said);
        QVERIFY(!report.contains("model (b)") && !report.contains("canary"));
    }

    void aCopyOfTheSamplesIsNoNode() {
        const RunPtr run = openPath(folderWith({{"trace.sqlite", traceFrom("a")},
                                                {"nvidia_smi.csv", kSamples},
                                                {"nvidia_smi_old.csv", kSamples},
                                                {"metadata_train.txt", "rows=5"}}));
        QCOMPARE(run->sideFiles.nodes.size(), size_t(1));
        QCOMPARE(run->sideFiles.warnings.size(), 1);
        QVERIFY(run->sideFiles.warnings[0].startsWith("`nvidia_smi_old.csv` was not read"));
    }

    void aFolderWithoutATraceOpensAndKeepsItsSecrets() {
        const QString folder = folderWith(
            {{"nvidia_smi.csv", kSamples},
             {"metadata.txt",
              "model=qwen\nHF_TOKEN=canary1\n\ncommand_nsys_profile:\nserve --api-key canary2 --max-tokens 32\n"},
             {"capture_meta.json",
              R"({"target_command": ["run", "--password", "canary3"], "target_exit_code": 137, "env": "canary4"})"}});
        QByteArray all;
        for (const OutputFile& file : renderReport(*explain(openPath(folder), {}), nullptr, {.hasHtml = true}))
            all += file.bytes.value_or(QByteArray());
        QVERIFY(!all.contains("canary"));
        for (const char* kept : {"qwen", "--max-tokens 32", "exit code `137`", "for 20% of the time"})
            QVERIFY2(all.contains(kept), kept);
    }

    void secretsAreMaskedInTheirUsualForms() {
        QCOMPARE(
            withoutSecrets("a --token=x WANDB_API_KEY='y z' https://me:pw@host/ hf_abcdefghijklmnop --tokenizer t"),
            "a --token=*** WANDB_API_KEY=*** https://***@host/ *** --tokenizer t");
    }

    void aBrokenSideFileIsAWarning() {
        const RunPtr run = openPath(
            folderWith({{"trace.sqlite", readFile(fixture("tp1_host"))}, {"capture_meta.json", "{\n\"host\": }"}}));
        QVERIFY(run->sideFiles.warnings.value(0).contains("Line 2 is not valid JSON"));
    }

    void unrelatedTracesInOneFolderAreListed() {
        const QString folder =
            folderWith({{"a.sqlite", readFile(fixture("tp1_host"))}, {"b.sqlite", readFile(fixture("tp1_spike"))}});
        const QString message = errorOf([&] { openPath(folder); });
        QVERIFY(message.contains("not one run") && message.contains("b.sqlite"));
    }

    void aReportIsExportedOnceAndKeptOnlyOnSuccess() {
        if (QSysInfo::kernelType() != "linux")
            QSKIP("Only on Linux does XDG_CACHE_HOME keep this out of the user's cache.");
        const QString report = scratchFile("my run.nsys-rep", "NVIDIA Tegra Profiler Report");
        const QByteArray copy = "cp '" + fixture("tp1_host").toUtf8() + "' \"$out\"\n";
        const QString failing = useNsys(copy + "echo 'disk full'; exit 1");
        QVERIFY(errorOf([&] { openPath(report); }).contains("disk full"));
        QVERIFY(QDir(failing).isEmpty());

        qputenv("PATH", "");
        QVERIFY(errorOf([&] { openPath(report); }).contains("--output 'my run.sqlite' 'my run.nsys-rep'"));
        useNsys(copy);
        QCOMPARE(openPath(report)->trace.rankCount, Index(1));
        qputenv("PATH", "");
        QCOMPARE(openPath(report)->trace.rankCount, Index(1));
        QCOMPARE(QFileInfo(report).dir().entryList(QDir::Files).size(), 1);
    }

    void anExportCanBeCancelled() {
        if (QSysInfo::kernelType() != "linux")
            QSKIP("Only on Linux does XDG_CACHE_HOME keep this out of the user's cache.");
        const QString cache = useNsys("echo partial > \"$out\"; exec sleep 200");
        Progress progress;
        std::thread canceller([&] {
            while (QDir(cache).entryList({"exporting-*"}).isEmpty())
                std::this_thread::yield();
            progress.cancel();
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, openRun({scratchFile("a.nsys-rep", "report")}, {}, progress));
        canceller.join();
        QVERIFY(QDir(cache).isEmpty());
    }
};

QTEST_GUILESS_MAIN(TestArtifacts)
#include "test_artifacts.moc"
