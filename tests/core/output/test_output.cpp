#include "core/report/report.h"
#include "tests/support/diagnosis.h"

#include <QDir>
#include <QTest>

#include <atomic>

using namespace nsx;
using namespace nsx::test;

#ifdef Q_OS_LINUX
#include <dlfcn.h>

namespace {

/// A system call that is made to fail once, after so many successes.
struct Fault {
    std::atomic<int> after = -1; ///< Files are synced on several threads.
    int error = 0;

    void plan(int successes, int code) {
        after = successes;
        error = code;
    }
    bool strikes() {
        if (after-- != 0)
            return false;
        errno = error;
        return true;
    }
} renameFault, syncFault;

} // namespace

// These take the place of the C library's in this program.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int rename(const char* from, const char* to) noexcept {
    return renameFault.strikes() ? -1 : reinterpret_cast<decltype(&rename)>(dlsym(RTLD_NEXT, "rename"))(from, to);
}
extern "C" int fdatasync(int) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    return syncFault.strikes() ? -1 : 0;
}
#endif

namespace {

using Files = QMap<QString, QByteArray>;

OutputFiles reportOn(const char* name, bool isFull) {
    const ExplanationPtr run = explainFixture(name);
    const ComparisonPtr comparison = isFull ? compare(explainFixture("tp1_eager"), run) : nullptr;
    return renderReport(*run, comparison.get(), {.hasHtml = isFull});
}

} // namespace

class TestOutput : public QObject {
    Q_OBJECT
    const OutputFiles m_full = reportOn("tp1_graph", true);
    const OutputFiles m_plain = reportOn("tp1_host", false);
    QString m_folder;
    Files m_plainAlone;

private slots:
    void initTestCase() {
        const QString folder = scratchPath("out");
        writeOutput(folder, m_plain, {});
        m_plainAlone = filesIn(folder);
    }
    void init() { m_folder = scratchPath("out"); }

    void ourEarlierReportIsReplacedWhole_data() {
        QTest::addColumn<bool>("hasRecord");
        QTest::newRow("by its record") << true;
        QTest::newRow("by its marks, as version 0.1.0 left it") << false;
    }
    void ourEarlierReportIsReplacedWhole() {
        QFETCH(bool, hasRecord);
        writeOutput(m_folder, m_full, {});
        QVERIFY(hasRecord ||
                (QFile::remove(m_folder + "/.report.sha256") && QFile::remove(m_folder + "/.report.html.sha256")));
        QVERIFY(writeOutput(m_folder, m_plain, {}).empty());
        QVERIFY(filesIn(m_folder) == m_plainAlone);
    }

    void noFileOfTheUsersIsLostUnderAnyOfOurNames() {
        for (const OutputFile& file : m_full)
            putFile(m_folder + '/' + file.path, "mine,as,well\n" + file.path.toUtf8());
        putFile(m_folder + "/report.earlier-1.md", "also mine");
        const Files before = filesIn(m_folder);
        const MovedFiles moves = writeOutput(m_folder, m_plain, {});
        const Files after = filesIn(m_folder);
        for (const QByteArray& bytes : before)
            QVERIFY2(after.values().contains(bytes), bytes);
        for (const char* untouched :
             {"comparison.md", "comparison.json", "comparison.html", "report.html", "tables/bridge.csv"})
            QCOMPARE(after[untouched], before[untouched]);
        QCOMPARE(after["report.md"], m_plainAlone["report.md"]);
        QCOMPARE(moves.size(), m_full.size() - 5);
        QCOMPARE(after["report.earlier-2.md"], before["report.md"]);
    }

    void aFileOfOursIsTheUsersOnceEdited() {
        writeOutput(m_folder, m_full, {});
        Files edited = filesIn(m_folder);
        for (const char* name : {"report.md", "comparison.md", "report.html", "tables/kernels.csv"})
            putFile(m_folder + '/' + name, edited[name].insert(300, "my note"));
        QCOMPARE(writeOutput(m_folder, m_plain, {}).size(), size_t(2));
        const Files after = filesIn(m_folder);
        QCOMPARE(after["report.earlier-1.md"], edited["report.md"]);
        QCOMPARE(after["tables/kernels.earlier-1.csv"], edited["tables/kernels.csv"]);
        QCOMPARE(after["comparison.md"], edited["comparison.md"]);
        QCOMPARE(after["report.html"], edited["report.html"]);
        QVERIFY(!after.contains("comparison.json"));
    }

    void aLinkNeverLeadsToAUsersFile() {
        const QString notes = scratchFile("notes.md", "mine");
        QVERIFY(QDir().mkpath(m_folder));
        putLink(notes, m_folder + "/report.md");
        QCOMPARE(writeOutput(m_folder, m_plain, {}).size(), size_t(1));
        QCOMPARE(readFile(notes), "mine");
    }

    void aTraceIsNeverReplaced_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("an export") << "a.png" << readFile(fixture("tp1_host"));
        QTest::newRow("a report") << "a.png" << QByteArray("NVIDIA Tegra Profiler Report 1.");
        QTest::newRow("gzip") << "a.png" << QByteArray("\x1f\x8b\x08");
        QTest::newRow("PyTorch's") << "a.json" << QByteArray("\n{\n  \"schemaVersion\": 1,");
        QTest::newRow("PyTorch's, rewritten") << "a.json" << QByteArray(R"({"metadata":{},"traceEvents":[)");
        QTest::newRow("a stream") << "a.qdstrm" << QByteArray(200, 7);
        QTest::newRow("a damaged one") << "a.SQLITE" << QByteArray(200, 0);
    }
    void aTraceIsNeverReplaced() {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        const QString path = scratchFile(name, bytes);
        const QString folder = QFileInfo(path).path();
        QVERIFY(errorOf([&] { writeFile(path, "new", {}); }).contains("is a trace"));
        QVERIFY(errorOf([&] { writeOutput(folder, {{"first", "new"}, {name, "new"}}, {}); }).contains("is a trace"));
        QVERIFY(filesIn(folder) == Files({{name, bytes}}));
    }

    void anInputIsNeverReplacedUnderAnyName() {
        const QString rules = scratchFile("rules.json", "{}");
        const QString link = scratchPath("link.json");
        putLink(rules, link);
        QVERIFY(errorOf([&] { writeFile(link, "new", {rules}); }).contains("is an input"));
        QVERIFY(errorOf([&] { writeFile(rules, "new", {link}); }).contains("is an input"));
        QCOMPARE(readFile(rules), "{}");
    }

    void aFileOfAnotherKindIsMovedAsideAndOneOfTheSameReplaced() {
        const QString path = scratchFile("a.txt", "notes");
        QCOMPARE(readFile(writeFile(path, "PNG one", {}, "PNG").at(0).to), "notes");
        QVERIFY(writeFile(path, "PNG two", {}, "PNG").empty());
        QCOMPARE(readFile(path), "PNG two");
    }

    void aFailureBeforeTheMovesChangesNothing() {
        writeOutput(m_folder, m_full, {});
        QVERIFY(QFile::remove(m_folder + "/report.json") && QDir().mkpath(m_folder + "/report.json"));
        const Files before = filesIn(m_folder);
        QVERIFY(errorOf([&] {
                    writeOutput(m_folder, m_plain, {});
                }).contains("it is a folder. What was there before is unchanged"));
        QVERIFY(filesIn(m_folder) == before);
    }

#ifdef Q_OS_LINUX
    void aFailedSyncIsAnError() {
        writeOutput(m_folder, m_full, {});
        const Files before = filesIn(m_folder);
        syncFault.plan(5, EDQUOT);
        QVERIFY(errorOf([&] {
                    writeOutput(m_folder, m_plain, {});
                }).contains(QString(std::strerror(EDQUOT)) + ". What was there before is unchanged"));
        QVERIFY(filesIn(m_folder) == before);
    }

    void aFailedMoveSaysHowFarItGot() {
        const OutputFiles files = {{"a", "new"}, {"b", "new"}, {"c", "new"}};
        putFile(m_folder + "/a", "mine");
        renameFault.plan(0, EIO);
        QVERIFY(errorOf([&] { writeOutput(m_folder, files, {}); }).contains("is unchanged"));
        QVERIFY(filesIn(m_folder) == Files({{"a", "mine"}}));

        renameFault.plan(3, EIO);
        const QString message = errorOf([&] { writeOutput(m_folder, files, {}); });
        for (const char* said :
             {"/c: ", static_cast<const char*>(std::strerror(EIO)), "2 of the 4 files", "a.earlier-1"})
            QVERIFY2(message.contains(said), qPrintable(message));
        QVERIFY(!message.contains("unchanged"));
        QVERIFY(filesIn(m_folder) == Files({{"a", "new"}, {"a.earlier-1", "mine"}, {"b", "new"}}));
        QVERIFY(writeOutput(m_folder, files, {}).empty());
    }
#endif
};

QTEST_GUILESS_MAIN(TestOutput)
#include "test_output.moc"
