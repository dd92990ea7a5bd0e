#include "core/import/sweep/run_list.h"
#include "core/trace/run_name.h"
#include "tests/support/export_builder.h"
#include "tests/support/pytorch_trace.h"

#include <QDir>
#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

/// Kernels over 10 s, in a session that began `nanos` into a certain day.
QByteArray exportBegunAt(Nanos nanos) {
    ExportBuilder t;
    Worker& w = t.worker(100);
    w.kernel("gemm", {0, kMillisecond});
    w.kernel("gemm", {10 * kSecond, 10 * kSecond + kMillisecond});
    t.sql("create table if not exists TARGET_INFO_SESSION_START_TIME(utcEpochNs integer)");
    t.sql("delete from TARGET_INFO_SESSION_START_TIME");
    t.sql("insert into TARGET_INFO_SESSION_START_TIME(utcEpochNs) values (" +
          QString::number(1'790'000'000 * kSecond + nanos) + ')');
    return readFile(t.path());
}

QByteArray reportOn(const QByteArray& trace) {
    return R"({"format_version": 1, "tool": {"name": "nsys-llm-explain"}, "trace": {"files": [{"path": "/x/)" + trace +
           R"("}]}})";
}

QString folderWith(const QMap<QString, QByteArray>& files) {
    QString folder = scratchPath("sweep");
    for (auto file = files.begin(); file != files.end(); ++file)
        putFile(folder + '/' + file.key(), *file);
    return folder;
}

/// "name", with the number of its paths where they are several, and a star for a report.
QStringList runsIn(const QStringList& paths) {
    Progress progress;
    QStringList runs;
    for (const ListedRun& run : listRuns(paths, progress))
        runs << run.name + (run.paths.size() > 1 ? ':' + QString::number(run.paths.size()) : "") +
                    (run.isReport ? "*" : "");
    return runs;
}

QStringList runsAmong(const QMap<QString, QByteArray>& files) {
    return runsIn({folderWith(files)});
}

bool isSweep(const QMap<QString, QByteArray>& files) {
    Progress progress;
    return isFolderOfRuns(folderWith(files), progress);
}

} // namespace

class TestRunList : public QObject {
    Q_OBJECT

    const QByteArray m_first = exportBegunAt(0);
    const QByteArray m_together = exportBegunAt(kMillisecond);
    const QByteArray m_later = exportBegunAt(11 * kSecond);

private slots:
    void aNameGivesItsSettings_data() {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("words");
        QTest::newRow("tp2_bs32") << "tp=2 bs=32"
                                  << "";
        QTest::newRow("TP2BS32") << "tp=2 bs=32"
                                 << "";
        QTest::newRow("llama-8b-tp_4-batch_size-16") << "size=8b tp=4 batch_size=16"
                                                     << "llama";
        QTest::newRow("8x7B_2gpu_fp8") << "gpus=2 size=8x7B dtype=fp8"
                                       << "";
        QTest::newRow("B200_mbs1") << "mbs=1 b=200?"
                                   << "";
        QTest::newRow("batch_size=8-tp=1-attn=fa3-kind=a-b") << "batch_size=8 tp=1 attn=fa3 kind=a-b"
                                                             << "";
        QTest::newRow("tp1_2026-12-01T10-11-00") << "tp=1"
                                                 << "";
        QTest::newRow("tp2kv8k") << "tp=2 kv=8k"
                                 << "";
        QTest::newRow("tp=2,backend=flash") << "tp=2 backend=flash"
                                            << "";
        QTest::newRow("qwen2_shard4") << "qwen=2? shard=4?"
                                      << "";
        QTest::newRow("b3f9a21") << ""
                                 << "b3f9a21";
        QTest::newRow("http2") << "http=2?"
                               << "";
        QTest::newRow("tp2_rank1_20261229") << "tp=2"
                                            << "";
        QTest::newRow("dp0_pp0_tp1_dcp0_ep1_rank1.1765516700") << ""
                                                               << "";
        QTest::newRow("1765516700.123-TP-3-DP-1") << ""
                                                  << "";
    }
    void aNameGivesItsSettings() {
        const RunName name(QTest::currentDataTag());
        QStringList found;
        for (const RunName::Setting& setting : name.settings)
            found << setting.key + '=' + setting.value + (setting.isGuess ? "?" : "");
        QTEST(found.join(' '), "settings");
        QTEST(name.words, "words");
    }

    void namedRunsKeepTheirOrderAndAFolderCountsUp() {
        const QString folder = folderWith({{"tp16.sqlite", m_first}, {"tp2.sqlite.gz", m_first}, {"notes.txt", "x"}});
        QCOMPARE(runsIn({folder}), QStringList({"tp2", "tp16"}));
        QCOMPARE(runsIn({folder + "/tp16.sqlite", folder + "/gone.sqlite", folder + "/tp2.sqlite.gz"}),
                 QStringList({"tp16", "gone", "tp2"}));
    }

    void aJobsFilesAreOneRun() {
        QCOMPARE(runsAmong({{"tp1.sqlite", m_first}, {"tp2_rank0.sqlite", m_first}, {"tp2_rank1.sqlite", m_first}}),
                 QStringList({"tp1", "tp2:2"}));
        QCOMPARE(runsAmong({{"tp2/rank0/trace.sqlite", m_first},
                            {"tp2/rank1/trace.sqlite", m_together},
                            {"x/node1/trace.sqlite", m_first},
                            {"x/node2/trace.sqlite", m_later}}),
                 QStringList({"tp2:2", "x_node1", "x_node2"}));
        QCOMPARE(runsAmong({{"a/alpha.sqlite", m_first}, {"a/beta.sqlite", m_together}, {"b/trace.sqlite", m_first}}),
                 QStringList({"a", "b"}));
    }

    void runsThatRanAtOnceOrAreCopiesStayApart() {
        QCOMPARE(runsAmong({{"eager.sqlite", m_first}, {"fused.sqlite", m_together}}), QStringList({"eager", "fused"}));
        QCOMPARE(runsAmong({{"run1.sqlite", m_first}, {"run2.sqlite", m_together}}), QStringList({"run1", "run2"}));
        QCOMPARE(runsAmong({{"j_7_1.sqlite", m_first}, {"j_7_2.sqlite", m_together}}), QStringList({"j_7_1", "j_7_2"}));
        QCOMPARE(runsAmong({{"m/a.sqlite", m_first}, {"m/b.sqlite", m_together}, {"m/c.sqlite", m_later}}),
                 QStringList({"m_a", "m_b", "m_c"}));
        QCOMPARE(runsAmong({{"01.sqlite", m_first}, {"02.sqlite", m_first}}), QStringList({"01", "02"}));
        QCOMPARE(runsAmong({{"lora_rank8.sqlite", m_first}, {"lora_rank16.sqlite", m_later}}),
                 QStringList({"lora_rank8", "lora_rank16"}));
    }

    void aBrokenFileSpoilsOnlyItsOwnJob() {
        QCOMPARE(runsAmong({{"1.sqlite", m_first}, {"2.sqlite", "x"}}), QStringList({"1", "2"}));
        QCOMPARE(runsAmong({{"a_rank0.sqlite", m_first}, {"a_rank1.sqlite", "x"}, {"b.sqlite", m_first}}),
                 QStringList({"a:2", "b"}));
    }

    void pytorchsCyclesAreRunsOfTheirRanks() {
        QMap<QString, QByteArray> files;
        for (const int cycle : {0, 1}) {
            for (const int rank : {0, 1}) {
                PytorchTrace trace = pytorchSteps(5, 1'000 + 10'000 * cycle + rank);
                trace.keys["distributedInfo"] = {{"rank", rank}, {"world_size", 2}};
                files[fill("w-rank-%1.17655167%2.pt.trace.json", QString::number(rank), QString::number(cycle))] =
                    trace.text();
            }
        }
        QCOMPARE(runsAmong(files), QStringList({"w-176551670:2", "w-176551671:2"}));
    }

    void foldersInFoldersGiveTheirNames() {
        QCOMPARE(runsAmong({{"tp1/bs8.sqlite", m_first},
                            {"tp1/bs32.sqlite", m_first},
                            {"tp2/bs8/trace.sqlite", m_first},
                            {"logs/a.txt", "x"}}),
                 QStringList({"tp1_bs8", "tp1_bs32", "tp2_bs8"}));
        const QString folder = folderWith({{"old/a.sqlite", m_first}, {"new/a.sqlite", m_first}});
        QCOMPARE(runsIn({folder + "/old/a.sqlite", folder + "/new/a.sqlite"}), QStringList({"old_a", "new_a"}));
        QCOMPARE(runsIn({folder + "/old", folder + "/old"}), QStringList({"old", "old-2"}));
        putLink(folder, folder + "/new/loop");
        QCOMPARE(runsIn({folder}), QStringList({"new", "old"}));
    }

    void aReportStandsInOnlyWhereItsTraceIsGone() {
        QCOMPARE(runsAmong({{"a.sqlite", m_first},
                            {"a_out/report.json", reportOn("a.sqlite")},
                            {"b/trace.sqlite", m_first},
                            {"b/report.json", reportOn("trace.sqlite")},
                            {"c/metadata.txt", "tp=2"},
                            {"c/report.json", reportOn("trace.sqlite")},
                            {"c/earlier-1/trace.sqlite", m_first},
                            {"d.json", reportOn("d.sqlite")},
                            {"e/metadata.txt", "tp=4"},
                            {"out/sweep.json", R"({"format_version": 1, "generated_at": ""})"},
                            {"out/runs/f/report.json", reportOn("f.sqlite")}}),
                 QStringList({"a", "b", "c*", "d*", "e"}));
        QCOMPARE(runsAmong({{"sweep.json", "{}"},
                            {"a.sqlite", m_first},
                            {"runs/a/report.json", reportOn("a.sqlite")},
                            {"runs/b/report.json", reportOn("b.sqlite")}}),
                 QStringList({"a", "b*"}));
    }

    void foldersThatOnlySayWhatTheyHoldAreNoPartOfAName() {
        QCOMPARE(runsAmong({{"traces/tp1.sqlite", m_first},
                            {"reports/tp1/report.json", reportOn("tp1.sqlite")},
                            {"tp2/report/report.json", reportOn("trace.sqlite")},
                            {"tp4/nsys/trace.sqlite", m_first}}),
                 QStringList({"tp1", "tp2*", "tp4"}));
    }

    void noFileOfTheUsersHidesARun() {
        QCOMPARE(runsAmong({{"metadata.txt", "a=b"},
                            {"loose.sqlite", m_first},
                            {"tp1/trace.sqlite", m_first},
                            {"tp2/trace.sqlite", m_first},
                            {"tp2/sweep.json", R"({"method": "grid"})"}}),
                 QStringList({"loose", "tp1", "tp2"}));
    }

    void noNameLeavesTheOutputsFolder() {
        Progress progress;
        QStringList folders;
        for (const ListedRun& run :
             listRuns({"/no/...sqlite", "/no/A.sqlite", "/no/a.sqlite", R"(/no/a\b?.sqlite)"}, progress))
            folders << run.folder;
        QCOMPARE(folders, QStringList({"__", "A", "a-2", "a_b_"}));
    }

    void onlyAFolderOfSeveralRunsIsASweep() {
        QVERIFY(!isSweep({{"trace.sqlite", m_first}, {"report.json", reportOn("trace.sqlite")}}));
        QVERIFY(!isSweep({{"alpha.sqlite", m_first}, {"beta.sqlite", m_together}}));
        QVERIFY(!isSweep({{"rank0.sqlite", m_first}, {"rank1.sqlite", m_first}}));
        QVERIFY(!isSweep({{"notes.txt", "x"}}));
        QVERIFY(isSweep({{"alpha.sqlite", m_first}, {"beta.sqlite", m_later}}));
        QVERIFY(isSweep({{"tp1.sqlite", m_first}, {"tp2.sqlite", m_together}}));
        QVERIFY(isSweep({{"a/trace.sqlite", m_first}, {"b/trace.sqlite", m_first}}));
    }

    void tooManyRunsAreRefused() {
        QStringList paths;
        for (int i = 0; i <= 1'000; ++i)
            paths << QString::number(i);
        QVERIFY(errorOf([&] { runsIn(paths); }).contains("at most 1,000 runs"));
    }
};

QTEST_GUILESS_MAIN(TestRunList)
#include "test_run_list.moc"
