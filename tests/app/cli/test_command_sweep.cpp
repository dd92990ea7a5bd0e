#include "core/base/json.h"
#include "tests/support/command.h"
#include "tests/support/decoder_model.h"
#include "tests/support/made_summary.h"

#include <QDir>
#include <QRegularExpression>
#include <QStringEncoder>
#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

struct Swept {
    QString folder = scratchPath("out");
    CommandResult result;

    explicit Swept(const QStringList& arguments)
        : result(runCommand(QStringList{"--sweep", "--out", folder} + arguments)) {}
    Json json() const { return Json::parse(readFile(folder + "/sweep.json").toStdString()); }
    Json run(size_t place) const { return json()["runs"].at(place); }
    QString text(const char* file) const { return QString::fromUtf8(readFile(folder + '/' + file)); }
};

QStringList modelledPair() {
    return {fixture("modelled_tp1"), fixture("modelled_tp2")};
}

/// A step has 20 µs of embedding, 18 of norms, 25 of head and 5 of sampling, which stay whole. Its four layers have 82
/// each to share out, and with several ranks two all-reduces of 3.
QString decoderFolder() {
    QString folder = scratchPath("runs");
    for (const int ranks : {1, 2}) {
        const QString name = fill("%1/%2", folder, ranks == 1 ? "one" : "two");
        DecoderModel model = {.ranks = ranks};
        for (auto& entry : model.micros)
            entry.second *= 100;
        putFile(name + "/trace.sqlite", readFile(model.writeTrace()));
        putFile(name + "/metadata.txt",
                fill("run_id=%1\ntp=%1\nmodel=llama\napi_key=secret%1\n", QString::number(ranks)).toUtf8());
    }
    return folder;
}

} // namespace

class TestCommandSweep : public QObject {
    Q_OBJECT
private slots:
    void aFolderOfCapturesGivesOneRowEach() {
        const Swept swept({decoderFolder(), "--tokens", "8"});
        QCOMPARE(swept.result.exitCode, 0);
        const Json two = swept.run(1);
        // Four layers of 8.2 ms and a head of 2.5 are halved; 43 µs are not, and eight all-reduces add 24.
        const double step = (4 * 8.2 + 2.5) / 2 + 0.043 + 0.024;
        QCOMPARE(two["name"].get<QString>(), "two");
        QVERIFY(std::abs(two["step_ms"].get<double>() - step) < 0.01);
        QCOMPARE(two["tokens_per_s_per_gpu"].get<double>(), 8'000 / two["step_ms"].get<double>() / 2);
        QCOMPARE(two["scaling_efficiency_pct"].get<double>(), 50 * two["speedup"].get<double>());
        QCOMPARE(two["settings"].dump(), R"({"tp":"2"})");
        double sum = 0;
        for (const Json& part : two["budget_ms"])
            sum += part.get<double>();
        QCOMPARE(sum, two["step_ms"].get<double>());
        QVERIFY(swept.text("tables/sweep.csv")
                    .startsWith("name,ranks,step_ms,tokens_per_s,tokens_per_s_per_gpu,speedup,scaling_efficiency_pct,"
                                "top_finding,"));
        QVERIFY(!QFileInfo::exists(swept.folder + "/sweep.html"));
    }

    void eachRunsReportIsTheOneThatItGetsAlone() {
        const Swept swept(modelledPair() << "--html");
        const QString alone = scratchPath("alone");
        runCommand({fixture("modelled_tp2"), "--html", "--out", alone});
        QVERIFY(filesIn(alone).size() > 20);
        QVERIFY(filesIn(swept.folder + "/runs/modelled_tp2") == filesIn(alone));
    }

    void theSweepAgreesWithTheComparison() {
        const QString folder = scratchPath("pair");
        runCommand({fixture("modelled_tp2"), "--baseline", fixture("modelled_tp1"), "--out", folder});
        const Json comparison = Json::parse(readFile(folder + "/comparison.json").toStdString());
        const Json run = Swept(modelledPair()).run(1);
        for (const char* key : {"speedup", "scaling_efficiency_pct"})
            QCOMPARE(run[key].get<double>(), comparison[key].get<double>());
        QCOMPARE(run["tokens_per_s_per_gpu"].get<double>(),
                 comparison["candidate"]["tokens_per_s_per_gpu"].get<double>());
    }

    void aRunThatCannotBeReadIsARowWithItsError() {
        const Swept swept(QStringList(scratchFile("cut.sqlite", readFile(fixture("tp1_eager")).left(9'000))) +
                          modelledPair());
        QCOMPARE(swept.result.exitCode, 1);
        QVERIFY_HAS(swept.result.err, "[1/3] cut was not read.");
        QVERIFY_HAS(swept.run(0)["error"].get<QString>(), "cut.sqlite");
        QVERIFY(swept.run(0)["step_ms"].is_null());
        QCOMPARE(swept.run(1)["speedup"].get<double>(), 1.0);
        QCOMPARE(swept.json()["best_for_latency"].get<QString>(), "modelled_tp2");
        QCOMPARE(swept.text("tables/sweep.csv").count('\n'), 4);
    }

    void jobsThatRanAtOnceInOneFolderAreNotRankedAsOne() {
        const QString folder = scratchPath("runs");
        putFile(folder + "/both/a.sqlite", readFile(fixture("tp1_eager")));
        putFile(folder + "/both/b.sqlite",
                readFile(editedCopy("tp1_eager",
                                    {"update TARGET_INFO_SESSION_START_TIME set utcEpochNs = utcEpochNs + 1000"})));
        const Swept swept({folder + "/both", fixture("tp1_eager"), fixture("tp1_graph")});
        QVERIFY(swept.run(0)["speedup"].is_null());
        QVERIFY_HAS(swept.result.out, "The files of `both` may not be one run");
    }

    void storedReportsGiveWhatTheirTracesDid() {
        const Swept traced({decoderFolder(), "--tokens", "8"});
        const Swept stored({traced.folder});
        for (const size_t place : {0, 1}) {
            Json run = stored.run(place);
            QVERIFY(std::exchange(run["from_report"], false).get<bool>());
            QCOMPARE(run.dump(), traced.run(place).dump());
        }
        QCOMPARE(stored.text("runs/two/report.json"), traced.text("runs/two/report.json"));

        const QByteArray report = readFile(traced.folder + "/runs/two/report.md");
        QCOMPARE(runCommand({"--sweep", traced.folder, "--out", traced.folder}).exitCode, 0);
        QCOMPARE(readFile(traced.folder + "/runs/two/report.md"), report);
    }

    void aReportThatStandsInIsNotReplacedByItsNamesake() {
        const Swept swept(modelledPair());
        const QString stored = swept.folder + "/runs/modelled_tp1/report.json";
        const QByteArray before = readFile(stored);
        const QString link = scratchPath("old.json");
        putLink(stored, link);
        const QString namesake = scratchFile("modelled_tp1.sqlite", readFile(fixture("tp1_eager")));
        QVERIFY_HAS(runCommand({"--sweep", namesake, link, "--out", swept.folder}).err, "This file is an input");
        QCOMPARE(readFile(stored), before);
    }

    void aReportOfTheFirstReleaseStandsIn() {
        const Swept swept({fixture("modelled_tp1"), fixture("modelled_tp2.c8f93c6.report.json")});
        const Json today = Swept(modelledPair()).run(1);
        QCOMPARE(swept.result.exitCode, 0);
        for (const char* key : {"ranks", "step_ms", "tokens_per_s_per_gpu", "scaling_efficiency_pct"})
            QVERIFY2(std::abs(swept.run(1)[key].get<double>() / today[key].get<double>() - 1) < 0.001, key);
        QVERIFY_HAS(swept.result.out, "An early report stands in");
    }

    void aReportReadsTheSameAsEditorsSaveIt() {
        const Swept traced(modelledPair());
        const QString text = traced.text("runs/modelled_tp2/report.json").replace('\n', "\r\n");
        const QByteArray wide = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom).encode(text);
        const Swept swept({scratchFile("a.json", wide), scratchFile("b.json", "\xef\xbb\xbf" + text.toUtf8())});
        for (const size_t place : {0, 1})
            QCOMPARE(swept.run(place)["step_ms"].dump(), traced.run(1)["step_ms"].dump());
    }

    void noDamageToAReportCostsMoreThanItsRow() {
        const Json report = Json::parse(Swept(modelledPair()).text("runs/modelled_tp2/report.json").toStdString());
        QStringList paths;
        for (const char* key :
             {"/format_version", "/verdict", "/verdict/headline", "/warnings", "/findings/0", "/analysis/ranks",
              "/analysis/ranks/0/idle_ns/host", "/analysis/job/gpus", "/analysis/job/replicas",
              "/analysis/steps/classes/0/mean_ms", "/analysis/steps/classes/0/count",
              "/analysis/steps/classes/0/tokens_per_step", "/analysis/steps/classes/0/parts_ns",
              "/analysis/scaling/points/1/step_ms", "/run/metadata"}) {
            for (const Json& value :
                 {Json(), Json(0), Json(-1), Json(1e300), Json(1e-300), Json("x"), Json::array({1})}) {
                Json damaged = report;
                damaged.erase("metrics");
                damaged[Json::json_pointer(key)] = value;
                paths << scratchFile("report.json", QByteArray::fromStdString(damaged.dump()));
            }
        }
        const Swept swept(modelledPair() + paths << "--html");
        QCOMPARE(swept.result.exitCode, 1);
        QCOMPARE(qsizetype(swept.json()["runs"].size()), paths.size() + 2);
        QVERIFY_HAS(swept.result.err, "written by a newer version");
        QVERIFY(!swept.text("sweep.html").contains(QRegularExpression(R"(\b(nan|inf)\b)")));
    }

    void pagesStandAloneAndNamesStayText() {
        const QString hostile = scratchFile("=1|<img src=x>`.sqlite", readFile(fixture("modelled_tp2")));
        const Swept swept({fixture("modelled_tp1"), hostile, "--html"});
        runCommand({hostile, "--baseline", fixture("modelled_tp1"), "--html", "--out", swept.folder});
        for (const char* file : {"sweep.html", "comparison.html"}) {
            const QString page = swept.text(file);
            QVERIFY(!page.contains(QRegularExpression(R"(<(img|script|link|a)\b|https?:|url\()")));
            const QString open = page.section("<details>", 0, 0);
            QVERIFY(open.count("<svg") >= 2 && open.contains("tokens a second a GPU") && open.contains("<ol>"));
            QVERIFY(!open.contains("<table"));
            QCOMPARE(page.count("<details>"), page.count("</details>"));
        }
        QVERIFY(swept.text("tables/sweep.csv").contains("\n'=1|"));
    }

    void aSweepAndAReportShareAFolderAndSpareTheUsersFiles() {
        const Swept swept(modelledPair() << "--html");
        const QStringList report = {fixture("tp1_eager"), "--out", swept.folder};
        runCommand(report + QStringList{"--baseline", fixture("tp1_graph"), "--html"});
        putFile(swept.folder + "/sweep.md", "mine");
        QCOMPARE(runCommand(QStringList{"--sweep", "--out", swept.folder} + modelledPair()).err.count("was in the way"),
                 1);
        QCOMPARE(runCommand(report).err, "");
        QCOMPARE(swept.text("sweep.earlier-1.md"), "mine");
        QCOMPARE(QDir(swept.folder).entryList({"*.html"}), QStringList());
    }

    void aWrongCommandLineOrRuleFileWritesNothing() {
        QCOMPARE(Swept({}).result.exitCode, 2);
        QCOMPARE(Swept({fixture("tp1_eager"), "--baseline", fixture("tp1_graph")}).result.exitCode, 2);
        const Swept swept(modelledPair() << "--categories" << scratchFile("rules.json", "["));
        QCOMPARE(swept.result.exitCode, 1);
        QVERIFY(!QFileInfo::exists(swept.folder));
    }

    void filesThatAreNotOneRunAreWarnedOfBeforeTheVerdict() {
        const QString later = editedCopy(
            "tp1_eager", {"update TARGET_INFO_SESSION_START_TIME set utcEpochNs = utcEpochNs + 60000000000"});
        for (const QStringList& files : {QStringList{fixture("tp1_eager"), later}, modelledPair()}) {
            const QString folder = scratchPath("merged");
            const QString out = runCommand(files + QStringList{"--out", folder}).out;
            for (const QString& warning :
                 {out.section('\n', 0, 0), QString(readFile(folder + "/report.md")).section('\n', 2, 2)})
                QVERIFY2(warning.contains("Warning:") && warning.contains("`--sweep`") &&
                             warning.contains("`--baseline`"),
                         qPrintable(warning));
            QCOMPARE(out.count("--sweep"), 1);
        }
        const QByteArray trace = readFile(fixture("modelled_tp1"));
        QVERIFY(!runCommand(
                     {scratchFile("tp0.sqlite", trace), scratchFile("tp1.sqlite", trace), "--out", scratchPath("job")})
                     .out.contains("--sweep"));
    }
};

QTEST_GUILESS_MAIN(TestCommandSweep)
#include "test_command_sweep.moc"
