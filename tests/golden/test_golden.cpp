// A trace in, the expected text out. After a change that is meant to alter a report, renew expected/ with
// `cmake --build build/release --target renew_goldens`, and read the difference before you commit it.

#include "core/timeline/details.h"
#include "tests/support/command.h"
#include "tests/support/fixtures.h"

#include <QDir>
#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

using Files = QMap<QString, QByteArray>;

/// Each CSV file's name and number of rows, then its header.
QByteArray headersOf(const Files& written) {
    QByteArray text;
    for (auto file = written.begin(); file != written.end(); ++file) {
        if (file.key().endsWith(".csv"))
            text += file.key().toUtf8() + ' ' + QByteArray::number(file->count('\n') - 1) + "\n    " +
                    file->left(file->indexOf('\n') + 1);
    }
    return text;
}

/// Every lane, and what a click shows of the middle event in each of its rows.
QByteArray timelineOf(const QString& path) {
    Progress progress;
    const TimelinePtr timeline = buildTimeline(openPath(path), progress);
    QString text;
    for (const Lane& lane : timeline->lanes) {
        text += fill("%1: %2, %3 of %4 rows%5%6%7\n", lane.key, QString(lane.title).replace("%1", lane.argument),
                     QString::number(std::min(lane.foldedLevels, lane.levels)), QString::number(lane.levels),
                     lane.isHost ? ", host" : "", lane.isQuiet ? ", quiet" : "", lane.isSummary ? ", summary" : "");
        for (const Index track : lane.tracks) {
            const Row& row = timeline->tracks[track].row;
            const EventRef middle = {track, row.event(row.size() / 2)};
            const EventDetails details = fullDetails(*timeline, middle);
            const EventLinks links = linksOf(*timeline, middle);
            const auto part = timeline->tracks[track].model->part(middle.event);
            text += fill("    %1 events such as %2 [%3], linked to %4\n", QString::number(row.size()), details.title,
                         part ? partKey(*part) : "",
                         QString::number(links.launched.size() + links.partners.size() + (links.launch ? 1 : 0)));
            for (const EventDetails::Fact& fact : details.facts)
                text += fill("        %1: %2\n", fact.title, elided(fact.value, 100));
        }
    }
    return text.toUtf8();
}

QString firstDifference(const QByteArray& got, const QByteArray& expected) {
    const QList<QByteArray> a = got.split('\n');
    const QList<QByteArray> b = expected.split('\n');
    const qsizetype line = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
    return fill("line %1\n     got: %2\nexpected: %3", QString::number(line + 1), a.value(line), b.value(line));
}

void compareWithExpected(const Files& got, const QString& name) {
    const QString home = sourcePath("golden/expected/" + name);
    if (qEnvironmentVariableIsSet("NSX_RENEW_GOLDENS")) {
        QDir(home).removeRecursively();
        for (auto file = got.begin(); file != got.end(); ++file)
            putFile(home + '/' + file.key(), *file);
    }
    const Files expected = filesIn(home);
    QCOMPARE(got.keys(), expected.keys());
    for (auto file = got.begin(); file != got.end(); ++file)
        QVERIFY2(*file == expected[file.key()],
                 qPrintable(file.key() + ", " + firstDifference(*file, expected[file.key()])));
}

} // namespace

class TestGolden : public QObject {
    Q_OBJECT
private slots:
    void theOutputIsAsExpected_data() {
        QTest::addColumn<QString>("baseline");
        QTest::newRow("tp1_spike") << "";
        QTest::newRow("tp1_malloc") << "tp1_graph";
        QTest::newRow("tp1_big_sync") << "";
        QTest::newRow("tp2_straggler") << "";
        QTest::newRow("offload_serial") << "offload_overlap";
        QTest::newRow("train_starved") << "";
        QTest::newRow("train_loader.pt.trace.json.gz") << "";
        // Modelled
        QTest::newRow("modelled_tp2") << "modelled_tp1";
        QTest::newRow("moe_imbalance") << "";
        QTest::newRow("pp_ring") << "";
    }
    void theOutputIsAsExpected() {
        QFETCH(QString, baseline);
        const QString name = QTest::currentDataTag();
        QStringList arguments = {QFileInfo(fixture(name)).fileName(), "--out", "out", "--kernel-limit", "10"};
        if (!baseline.isEmpty())
            arguments << "--baseline" << baseline + ".sqlite";
        const QString folder = folderOfFixtures(baseline.isEmpty() ? QStringList(name) : QStringList{name, baseline});
        QCOMPARE(runCommand(arguments, folder).exitCode, 0);

        Files got = filesIn(folder + "/out");
        got["tables.txt"] = headersOf(got);
        got["timeline.txt"] = timelineOf(fixture(name));
        got.removeIf(
            [](Files::iterator file) { return file.key().startsWith("tables/") || file.key().startsWith('.'); });

        compareWithExpected(got, name.section('.', 0, 0));
    }

    void aSweepIsAsExpected() {
        const QString folder = folderOfFixtures({"modelled_tp1", "modelled_tp2"});
        putFile(folder + "/modelled_tp4.sqlite", {});
        QCOMPARE(runCommand({"--sweep", ".", "--out", "out"}, folder).exitCode, 1);
        Files got = filesIn(folder + "/out");
        got.removeIf([](Files::iterator file) { return file.key().startsWith("runs/") || file.key().startsWith('.'); });
        compareWithExpected(got, "sweep");
    }
};

QTEST_GUILESS_MAIN(TestGolden)
#include "test_golden.moc"
