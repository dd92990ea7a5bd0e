#include "core/base/limits.h"
#include "tests/support/diagnosis.h"
#include "tests/support/report_bytes.h"

#include <QDir>
#include <QProcess>
#include <QTest>

#include <random>

using namespace nsx;
using namespace nsx::test;

namespace {

const QString kKernels = "CUPTI_ACTIVITY_KIND_KERNEL";
const QString kCalls = "CUPTI_ACTIVITY_KIND_RUNTIME";
const QStringList kEventTables = {kKernels, kCalls, "CUPTI_ACTIVITY_KIND_MEMCPY", "CUPTI_ACTIVITY_KIND_MEMSET",
                                  "NVTX_EVENTS"};

QString edited(const QStringList& statements) {
    // Outside a transaction, for the pragmas and `vacuum`.
    return editedCopy("tp1_host", QStringList("commit") + statements + QStringList("begin"));
}

QStringList forEventTables(const QStringList& patterns) {
    QStringList statements;
    for (const QString& table : kEventTables) {
        for (QString pattern : patterns)
            statements << pattern.replace("TABLE", table);
    }
    return statements;
}

bool readsLikeTheOriginal(const QString& path) {
    const QDir folder = QFileInfo(path).dir();
    const auto before = std::pair(readFile(path), folder.entryList());
    const ExplanationPtr original = explainFixture("tp1_host");
    const ExplanationPtr other = explain(openPath(path), {});
    return other->analysis.total == original->analysis.total && findingsOf(*other) == findingsOf(*original) &&
           before == std::pair(readFile(path), folder.entryList());
}

QByteArray gzipped(const QString& path) {
    QProcess gzip;
    gzip.start("gzip", {"-c", path});
    gzip.waitForFinished();
    return gzip.readAllStandardOutput();
}

QString warningsOf(const QString& path) {
    const RunPtr run = openPath(path);
    return reportBytes(run).isEmpty() ? QString() : explain(run, {})->warnings.join(' ');
}

} // namespace

class TestDamaged : public QObject {
    Q_OBJECT
private slots:
    void anotherFormGivesTheSameResult_data() {
        QTest::addColumn<QStringList>("statements");
        QTest::newRow("shuffled") << forEventTables(
            {"create table c as select * from TABLE order by rowid * 7919 % 10007", "drop table TABLE",
             "alter table c rename to TABLE"});
        QTest::newRow("small pages") << QStringList{"pragma page_size = 512", "vacuum"};
        QTest::newRow("large pages") << QStringList{"pragma page_size = 65536", "pragma auto_vacuum = full", "vacuum"};
        QTest::newRow("a column and an index") << forEventTables(
            {"alter table TABLE add column x default 7", "create index by_TABLE on TABLE(end, start)"});
        QTest::newRow("since 1970") << forEventTables(
            {"update TABLE set start = start + 1798156800000000000, end = end + 1798156800000000000"});
        QTest::newRow("a log that was written back") << QStringList("pragma journal_mode = wal");
    }
    void anotherFormGivesTheSameResult() {
        QFETCH(QStringList, statements);
        QVERIFY(readsLikeTheOriginal(edited(statements)));
    }

    void tiesDoNotDependOnTheOrderOfRows() {
        // More ranges of one length than a table has rows, each with an equal stall and an equal kernel.
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int i = 0; i < 2100; ++i) {
            w.push(QString("%1_%2").arg(QChar('a' + i % 7)).arg(i));
            w.work(kMillisecond);
            w.launch("gemm", 10 * kMicrosecond);
            w.pop();
            w.sync();
        }
        const QString reversed = scratchFile("trace.sqlite", readFile(builder.path()));
        execute(reversed, {{"create table c as select * from NVTX_EVENTS order by rowid desc"},
                           {"drop table NVTX_EVENTS"},
                           {"alter table c rename to NVTX_EVENTS"}});
        const auto reportOn = [](const QString& path) {
            const QString link = scratchPath("run.sqlite");
            putLink(path, link);
            return reportBytes(openPath(link), {WindowChoice::All});
        };
        QVERIFY(reportOn(reversed) == reportOn(builder.path()));
    }

    void anyNameALinkOrGzipGivesTheSameResult() {
        const char* name = QSysInfo::kernelType() == "winnt" ? "run #2 100% 训练" : "run #2? 100% 训练";
        QVERIFY(readsLikeTheOriginal(scratchFile(name, readFile(fixture("tp1_host")))));
        QVERIFY(readsLikeTheOriginal(scratchFile("训练.gz", gzipped(fixture("tp1_host")))));
        const QString link = scratchPath("link");
        putLink(fixture("tp1_host"), link);
        QVERIFY(readsLikeTheOriginal(link));
    }

    void aPendingLogIsReadWithoutWritingBesideIt() {
        const QString path = edited({"alter table " + kKernels + " rename to parked"});
        const QString copy = scratchPath("copied.sqlite");
        // Copied while the writer still runs, as from a cluster, and without the log's index.
        const QString script = "import shutil, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); "
                               "db.executescript('pragma journal_mode = wal; "
                               "pragma wal_autocheckpoint = 0; create table %1 as select * from parked'); "
                               "[shutil.copy(sys.argv[1] + end, sys.argv[2] + end) for end in ('', '-wal')]";
        QCOMPARE(QProcess::execute("python3", {"-c", script.arg(kKernels), path, copy}), 0);
        QVERIFY(readsLikeTheOriginal(copy));
    }

    void aMissingPartCostsOnlyItselfAndIsSaid_data() {
        QTest::addColumn<QStringList>("statements");
        QTest::addColumn<QString>("warning");
        QTest::newRow("no calls") << QStringList("drop table " + kCalls) << "without a known cause";
        QTest::newRow("no names") << QStringList("drop table StringIds") << "missing from `StringIds`";
        QTest::newRow("no ranges") << QStringList("drop table NVTX_EVENTS") << "inside any NVTX range";
        QTest::newRow("bad rows") << QStringList("update " + kKernels + " set end = 0 where rowid <= 17")
                                  << "Skipped 17 rows";
        QTest::newRow("unfinished") << QStringList{"drop table META_DATA_EXPORT", "drop table TARGET_INFO_GPU"}
                                    << "looks unfinished";
        QTest::newRow("a view that never ends")
            << QStringList{"drop table " + kKernels, "create view " + kKernels +
                                                         " as with recursive t(start) as (select 1 union all select "
                                                         "start + 1 from t) select *, 1 as end from t"}
            << "no kernels";
        QTest::newRow("extreme values")
            << forEventTables({"update TABLE set start = -9223372036854775807 where rowid % 11 = 1",
                               "update TABLE set end = 9223372036854775807 where rowid % 11 = 2",
                               "update TABLE set end = 600000000000000 where rowid % 11 = 3"}) +
                   QStringList{"update " + kKernels +
                                   " set globalPid = -1, deviceId = 9223372036854775807, correlationId = -5 where "
                                   "rowid % 11 = 4",
                               "update CUPTI_ACTIVITY_KIND_MEMCPY set bytes = 9223372036854775807, copyKind = -3"}
            << "Skipped";
    }
    void aMissingPartCostsOnlyItselfAndIsSaid() {
        QFETCH(QStringList, statements);
        QFETCH(QString, warning);
        const QString warnings = warningsOf(edited(statements));
        QVERIFY2(warnings.contains(warning), qPrintable(warnings));
    }

    void whatCannotBeReadIsRefusedWithItsCause_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const QByteArray whole = readFile(fixture("tp1_host"));
        QTest::newRow("empty.sqlite") << QByteArray() << "empty";
        QTest::newRow("half.sqlite") << whole.left(whole.size() / 2) << "cut short";
        QTest::newRow("half.sqlite.gz") << gzipped(fixture("tp1_host")).left(9000) << "cut short";
        QTest::newRow("zeroed.sqlite") << QByteArray(100, 0) + whole.mid(100) << "unfinished, or its header is damaged";
        QTest::newRow("schema.sqlite") << whole.left(100) + QByteArray(3996, 1) + whole.mid(4096) << "list of tables";
        QTest::newRow("pointer.sqlite") << QByteArray("version https://git-lfs.github.com/spec/v1\n") << "git lfs pull";
        QTest::newRow("renamed.sqlite") << QByteArray("NVIDIA Tegra Profiler Report 1.\n") << "nsys export";
        QTest::newRow("raw.qdstrm") << QByteArray(200, 7) << "QdstrmImporter";
    }
    void whatCannotBeReadIsRefusedWithItsCause() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        const QString message = errorOf([&] { openPath(scratchFile(QTest::currentDataTag(), bytes)); });
        QVERIFY2(message.contains(QTest::currentDataTag()) && message.contains(cause), qPrintable(message));
    }

    void anExportWhoseWriterWasKilledIsCalledUnfinished() {
        // The tables are committed, and the rows spill to the disk with no commit after them.
        const QString path = edited({"alter table " + kKernels + " rename to parked", "delete from " + kCalls,
                                     "create table " + kKernels + " as select * from parked where 0", "vacuum"});
        const QString script = "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); "
                               "db.executescript('pragma journal_mode = off; pragma cache_size = 5'); "
                               "[db.execute('insert into %1 select * from parked') for _ in range(5)]; "
                               "db.execute('select sum(start) from NVTX_EVENTS'); os._exit(0)";
        QCOMPARE(QProcess::execute("python3", {"-c", script.arg(kKernels), path}), 0);
        QVERIFY2(warningsOf(path).contains("is unfinished: it is larger than its header says"),
                 qPrintable(warningsOf(path)));
    }

    void anUnfinishedExportIsNotBlamedOnTheCapture() {
        const QByteArray empty = readFile(ExportBuilder().path());
        const ExplanationPtr killed = explain(openPath(scratchFile("a.sqlite", empty + QByteArray(1 << 20, 13))), {});
        QVERIFY(killed->verdict.headline.contains("unfinished"));
        QVERIFY(!killed->warnings.join(' ').contains("--trace=cuda"));
        const ExplanationPtr padded = explain(openPath(scratchFile("a.sqlite", empty + QByteArray(10'240, 0))), {});
        QVERIFY(padded->warnings.join(' ').contains("--trace=cuda"));
    }

    void aTextFileOverTheLimitIsRefusedWithItsSize() {
        const QString path = scratchFile("rules.json", "{}");
        QVERIFY(QFile::resize(path, qint64(300) << 20));
        const QString message = errorOf([&] { openFixture("tp1_host", {.categoriesFile = path}); });
        QVERIFY2(message.contains("It has 300 MiB, and a text file of over 256 MiB is not read. Keep only"),
                 qPrintable(message));
    }

    void theLimitsAreRefused() {
        const QString numbers = "with recursive n(i) as (select 1 union all select i + 1 from n where i < %1) ";
        const auto errorWith = [](const QString& statement) { return errorOf([&] { openPath(edited({statement})); }); };
        QVERIFY(
            errorWith("update NVTX_EVENTS set text = hex(zeroblob(600000)) where rowid = 5").contains("over 1.00 MiB"));
        QVERIFY(
            errorWith(
                numbers.arg(limits::kNesting + 5) +
                "insert into NVTX_EVENTS(start, end, eventType, text, globalTid) select i, 1e9 - i, 59, 'a', 1 from n")
                .contains("10,000 nested"));
        ExportBuilder builder;
        builder.sql(numbers.arg(limits::kRanks + 1) + "insert into " + kKernels +
                    "(start, end, deviceId, globalPid) select 1, 2, 0, i << 24 from n");
        QVERIFY(errorOf([&] { builder.open(); }).contains("4,096 ranks"));
    }

    void flippedBytesGiveAReportOrAnError() {
        const QByteArray whole = readFile(fixture("tp1_host"));
        std::mt19937 random(1);
        int reports = 0;
        for (int attempt = 0; attempt < 25; ++attempt) {
            QByteArray bytes = whole;
            for (int flip = 0; flip < 10; ++flip)
                bytes[qsizetype((1 + random() % (bytes.size() / 4096 - 1)) * 4096 +
                                random() % (flip % 2 == 0 ? 24 : 4096))] = char(random());
            const QString path = scratchFile("flipped.sqlite", bytes);
            const QString error = errorOf([&] { reports += reportBytes(openPath(path)).isEmpty() ? 0 : 1; });
            QVERIFY(error.isEmpty() || error.startsWith(path));
        }
        QVERIFY(reports > 10);
    }

    void namesStayTextAndSecretsStayOut() {
        const QByteArray report = reportBytes(openPath(
            edited({"update NVTX_EVENTS set text = '=1+1' where text = 'sampling'",
                    "update NVTX_EVENTS set text = 'a|`' || char(10, 27) || '# <script>' where text = 'detokenize'",
                    "insert into META_DATA_CAPTURE values ('PROCESS_0:ENVIRONMENT_VARIABLE', 'HF_TOKEN=canary')",
                    "insert into StringIds values (99999, 'canary')",
                    "update DIAGNOSTIC_EVENT set text = 'CUDA run as /bin/x --key=canary', severity = 3"})));
        QVERIFY(report.contains("&lt;script&gt;") && report.contains("\n'=1+1,"));
        for (const char* forbidden : {"canary", "\n=1+1", "\n# <", "\x1b"})
            QVERIFY2(!report.contains(forbidden), forbidden);
    }
};

QTEST_GUILESS_MAIN(TestDamaged)
#include "test_damaged.moc"
