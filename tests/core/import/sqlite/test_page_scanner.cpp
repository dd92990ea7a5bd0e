#include "core/base/parallel.h"
#include "core/import/sqlite/page_scanner.h"
#include "tests/support/export_builder.h"
#include "tests/support/report_bytes.h"

#include <QDir>
#include <QTest>

#include <random>

using namespace nsx;
using namespace nsx::test;

namespace {

const Fields kFields = {"id", "a", {"b", Field::Bytes}, "b", "late", "missing", {"c", Field::Bytes}, "c"};

QByteArray rowsOf(const std::function<ScanResult(const BatchVisitor&)>& scan) {
    QByteArray text;
    const ScanResult result = scan([&](const RowBatch& batch) {
        for (size_t row = 0; row < batch.size(); ++row) {
            text += '\n' + QByteArray::number(batch[row].rowId());
            for (size_t field = 0; field < kFields.size(); ++field) {
                const bool isText = kFields[field].type == Field::Bytes && batch[row].has(field);
                const std::string_view bytes = isText ? batch[row].bytes(field) : "";
                text += ',' + (isText ? QByteArray(bytes.data(), qsizetype(bytes.size()))
                                      : QByteArray::number(batch[row][field]));
            }
        }
    });
    return result == ScanResult::Complete ? text : "failed";
}

QString randomValue(std::mt19937_64& random) {
    const auto length = [&] { return random() % 12 == 0 ? random() % 70'000 : random() % 90; };
    switch (random() % 6) {
    case 0: return "null";
    case 1: return QString::number(double(int64_t(random() % 2'000'000) - 1'000'000) / 8, 'f', 3);
    case 2: return '\'' + QString(qsizetype(length()) + 1, QChar(random() % 2 == 0 ? u'x' : u'é')) + '\'';
    case 3: return "x'" + QString("7a").repeated(qsizetype(length()) + 1) + '\'';
    default: return QString::number(int64_t(random()) >> (random() % 64));
    }
}

/// Of any page size, with gaps, overflow pages, and a column added half-way.
QString randomTable(unsigned seed) {
    std::mt19937_64 random(seed);
    const std::array keys = {"id integer primary key", "id integer primary key desc", "id"};
    std::vector<SqlStatement> statements = {{QString("pragma page_size = %1").arg(512 << seed % 8)},
                                            {QString("create table t(b, %1, a, c)").arg(keys[seed % 3])}};
    for (int row = 0; row < 600; ++row) {
        if (row == 300)
            statements.push_back({"alter table t add column late"});
        statements.push_back(
            {QString("insert into t values (%1, %2, %3, %4%5)")
                 .arg(randomValue(random), QString::number(row * 1'000'003LL - 5'000'000), randomValue(random),
                      randomValue(random), row >= 300 ? ", " + randomValue(random) : QString())});
    }
    statements.push_back({"delete from t where id % 7 = 0"});
    QString path = scratchPath("random.sqlite");
    execute(path, statements);
    return path;
}

template <typename Values>
bool areEqual(const By<EventId, Values>& a, const By<EventId, Values>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
}

bool areEqual(const Events& a, const Events& b) {
    return areEqual(a.start, b.start) && areEqual(a.end, b.end) && areEqual(a.name, b.name);
}

bool areEqual(const Trace& a, const Trace& b) {
    const auto ranks = [](const Rank& x, const Rank& y) {
        return areEqual(x.ops, y.ops) && areEqual(x.ops.launch, y.ops.launch) && areEqual(x.ops.detail, y.ops.detail);
    };
    const auto threads = [](const Thread& x, const Thread& y) {
        return areEqual(x.calls, y.calls) && areEqual(x.ranges, y.ranges) && areEqual(x.calls.range, y.calls.range);
    };
    return std::equal(a.devices.begin(), a.devices.end(), b.devices.begin(), b.devices.end(), ranks) &&
           std::equal(a.threads.begin(), a.threads.end(), b.threads.begin(), b.threads.end(), threads);
}

} // namespace

class TestPageScanner : public QObject {
    Q_OBJECT
private slots:
    void randomTablesReadAsSqliteReadsThem() {
        for (unsigned seed = 0; seed < 16; ++seed) {
            const QString path = randomTable(seed);
            SqlConnection connection(path, path);
            TableSchema table = connection.tables().value_or(std::vector<TableSchema>()).at(0);
            connection.describe(table);
            const PageFormat format = PageFormat::of(path).value_or(PageFormat());
            QCOMPARE(format.pageSize, size_t(512 << seed % 8));
            QVERIFY(PageScanner::canScan(table, kFields));
            const QByteArray expected =
                rowsOf([&](const BatchVisitor& visit) { return connection.scan(table, kFields, visit); });
            QVERIFY(expected.count('\n') > 500);
            QVERIFY2(rowsOf([&](const BatchVisitor& visit) {
                         return PageScanner(path, format).scan(table, kFields, visit);
                     }) == expected,
                     qPrintable(QString::number(seed)));
        }
    }

    void everyFixtureGivesTheSameTraceOnBothPaths() {
        QFileInfoList files = QFileInfo(fixture("train")).dir().entryInfoList({"*.sqlite"});
        files += QFileInfo(fixture("tp1_eager")).dir().entryInfoList({"*.sqlite"});
        QVERIFY(files.size() > 25);
        for (const QFileInfo& file : files) {
            const RunPtr scanned = openPath(file.filePath());
            const RunPtr queried = openPath(file.filePath(), {.import = {.usesPageScanner = false}});
            QVERIFY2(areEqual(scanned->trace, queried->trace) && reportBytes(scanned) == reportBytes(queried),
                     qPrintable(file.fileName()));
        }
    }

    void unusualTablesGoToSqlite() {
        const QByteArray expected = reportBytes(openFixture("tp1_host"));
        const QString keyed = editedCopy("tp1_host", {"create table s(id integer primary key, value) without rowid",
                                                      "insert into s select * from StringIds", "drop table StringIds",
                                                      "alter table s rename to StringIds"});
        QVERIFY(reportBytes(openPath(keyed)) == expected);
        const QString defaulted =
            editedCopy("tp1_host", {"alter table CUPTI_ACTIVITY_KIND_KERNEL drop column streamId",
                                    "alter table CUPTI_ACTIVITY_KIND_KERNEL add column streamId default 77"});
        QCOMPARE(openPath(defaulted)->trace.devices[0].streams.at(0), int64_t(77));
    }

    void theReportDoesNotDependOnTheThreadCount() {
        const int usual = threadCount();
        setThreadCount(1);
        const QByteArray alone = reportBytes(openFixture("tp2_straggler"));
        setThreadCount(7);
        QVERIFY(reportBytes(openFixture("tp2_straggler")) == alone);
        setThreadCount(usual);
    }

    void aTraceTooLargeIsRefusedUnlessASpanIsGiven() {
        RunOptions options = {.import = {.memoryBytes = 300'000}};
        QVERIFY(errorOf([&] {
                    openFixture("tp1_spike", options);
                }).contains(QRegularExpression("needs about .* 293 KiB is free.*--window A:B")));
        options.import.spanIfTooLarge = {0, 100 * kSecond};
        QVERIFY(errorOf([&] { openFixture("tp1_spike", options); }).contains("that span needs about"));
        const Span span = {100 * kMillisecond, 140 * kMillisecond};
        options.import.spanIfTooLarge = span;
        const RunPtr part = openFixture("tp1_spike", options);
        const RunPtr whole = openFixture("tp1_spike");
        QVERIFY(part->trace.devices[0].ops.size() < whole->trace.devices[0].ops.size() / 3);
        QCOMPARE(budgetsOver(part, span).total.compute(), budgetsOver(whole, span).total.compute());
    }

    void aTraceThatOutgrewItsEstimateIsRefusedOrReadInPart() {
        RunOptions options = {.import = {.memoryBytes = 1 << 30, .hasRunOutOfMemory = true}};
        QVERIFY(errorOf([&] {
                    openFixture("tp1_spike", options);
                }).contains(QRegularExpression("more than the 1.00 GiB that is free.*--window A:B")));
        options.import.spanIfTooLarge = {100 * kMillisecond, 140 * kMillisecond};
        QVERIFY(openFixture("tp1_spike", options)->trace.warnings.value(0).contains("Only the chosen span"));
    }
};

QTEST_GUILESS_MAIN(TestPageScanner)
#include "test_page_scanner.moc"
