#include "core/base/json.h"
#include "tests/app/explorer/window_driver.h"
#include "tests/support/command.h"
#include "tests/support/sampled_loop.h"
#include "widgets/base/theme.h"
#include "widgets/views/flame_graph_view.h"

#include <QAccessible>
#include <QClipboard>
#include <QComboBox>
#include <QDirIterator>
#include <QDockWidget>
#include <QLineEdit>

using namespace nsx;
using namespace nsx::test;

namespace {

/// A GEMM in the middle of the view, zoomed so that it can be hit.
EventRef zoomToAKernel(WindowDriver& user) {
    const Run& run = user.run().run();
    const Operations& ops = run.trace.devices[0].ops;
    EventId op = ops.firstFrom(user.scene().view.middle());
    while (run.traits.category(ops.name[op]) != Part::Gemm)
        ++op;
    const EventRef kernel = user.run().timeline()->find(ops, op).value_or(EventRef());
    while (user.scene().rectOf(kernel).value_or(QRectF()).width() < 20)
        user.wheel(user.pointOf(kernel), 1, Qt::ControlModifier);
    return kernel;
}

} // namespace

class TestWindowJourneys : public QObject {
    Q_OBJECT
private slots:
    void openFollowTheFindingSelectAKernelAndGoToItsLaunch() {
        WindowDriver user;
        user.answerDialog(fixture("tp1_eager"));
        user.press(Qt::Key_O, Qt::ControlModifier);
        QVERIFY(user.shownText().contains("Launch-bound"));
        user.clickButton("Timeline");
        const EventRef kernel = zoomToAKernel(user);
        user.click(user.pointOf(kernel));
        QVERIFY(user.shownText().contains("Registers a thread"));
        user.clickButton("Copy the ncu command");
        QVERIFY(QApplication::clipboard()->text().contains("--kernel-name=nvjet_"));

        user.press(Qt::Key_F6);
        user.press(Qt::Key_L);
        QVERIFY(
            user.shownText().contains(QRegularExpression("^cu(da)?LaunchKernel", QRegularExpression::MultilineOption)));
        user.clickButton("Go to what it launched");
        QCOMPARE(user.run().selectedEvent(), kernel);
    }

    void openThePytorchSampleUnfoldItsOperatorsAndSaveAViewOfIt() {
        WindowDriver user;
        user.clickButton("Training that waits for its data");
        QVERIFY(user.shownText().contains("enumerate(DataLoader)"));
        const auto shownRows = [&](const QString& key) {
            for (const LaneLayout::Item& item : user.scene().layout.items()) {
                if (item.lane && user.run().timeline()->lanes[*item.lane].key.endsWith(key))
                    return item;
            }
            return LaneLayout::Item();
        };
        for (const char* key : {"/python", "/modules", "/operators"})
            QCOMPARE(shownRows(key).levels, 1);
        user.click({30, int(user.scene().rectOf(shownRows("/modules")).center().y())});
        QCOMPARE(shownRows("/modules").levels, 5);

        const QString view = scratchPath("mine.json");
        user.answerDialog(view);
        user.trigger("saveView");
        WindowDriver colleague;
        colleague.drop(view);
        WindowDriver::settle();
        QCOMPARE(colleague.run().lanes().unfoldedLanes, user.run().lanes().unfoldedLanes);
    }

    void aDroppedJsonFileIsATraceOrIsRefusedAsNone() {
        WindowDriver user;
        user.drop(scratchFile("results.json", "{}"));
        WindowDriver::settle();
        QVERIFY(user.shownText().contains("so it is no trace"));
        user.drop(fixture("pytorch/serial_kv8k.pt.trace.json"));
        WindowDriver::settle();
        QVERIFY(user.shownText().contains("Host-bound"));
    }

    void searchAndStepThroughTheMatches() {
        WindowDriver user;
        user.open(fixture("tp1_spike"));
        user.press(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(user.window.focusWidget(), "FETCH_tok");
        QTRY_VERIFY(user.shownText().contains("60 found"));
        QVERIFY(user.scene().dimsTheRest);
        user.press(Qt::Key_Return);
        const auto first = user.run().selectedEvent();
        const int64_t ordinal = user.scene().highlight->ordinal(first.value_or(EventRef()));
        user.press(Qt::Key_Return);
        QVERIFY(user.shownText().contains(QString("%1 of 60").arg(ordinal + 1)));
        user.press(Qt::Key_Return, Qt::ShiftModifier);
        QCOMPARE(user.run().selectedEvent(), first);
        user.press(Qt::Key_Escape);
        QTRY_VERIFY(!user.scene().highlight);
    }

    void dragASpanAnalyseItAndExportWhatTheCommandWrites() {
        qputenv("SOURCE_DATE_EPOCH", "0");
        WindowDriver user;
        user.open(fixture("tp1_host"));
        user.press(Qt::Key_0);
        user.drag({400, 120}, {600, 120});
        user.drag({600, 120}, {800, 120});
        const Span span = {user.scene().timeAt(400), user.scene().timeAt(800)};
        QCOMPARE(user.run().selectedSpan(), span);
        QCOMPARE(user.visible<TableView>().model()->index(0, 0).data().toString(), "Compute");
        user.clickButton("Analyse this span");
        QCOMPARE(user.run().explanation()->analysis.bounds, span);

        const QString exported = QFileInfo(scratchPath("x")).path();
        user.answerDialog(exported);
        user.press(Qt::Key_E, Qt::ControlModifier);
        const QDir written(scratchPath("command"));
        const QString window = choiceOf(user.run().run().trace, span).toString();
        QCOMPARE(runCommand({fixture("tp1_host"), "--html", "--window", window, "--out", written.path()}).exitCode, 0);
        int files = 0;
        for (QDirIterator it(written.path(), QDir::Files, QDirIterator::Subdirectories); it.hasNext(); ++files) {
            const QString name = written.relativeFilePath(it.next());
            QVERIFY2(readFile(QDir(exported).filePath(name)) == readFile(it.filePath()), qPrintable(name));
        }
        QVERIFY(files > 20);
    }

    void otherStepsAndCategoriesKeepTheMarks() {
        WindowDriver user;
        user.open(fixture("tp1_host"));
        user.click(user.pointOf(zoomToAKernel(user)));
        user.answerDialog("look here");
        user.press(Qt::Key_M);
        user.answerDialog("detokenize");
        user.trigger("stepPattern");
        QCOMPARE(user.run().run().stepPattern, "detokenize");
        const QString rules = scratchFile("rules.json", R"({"norm": ["elementwise"]})");
        user.answerDialog(rules);
        user.trigger("categories");
        QCOMPARE(user.run().run().categoriesFile, rules);
        QCOMPARE(user.scene().marks.size(), size_t(1));
    }

    void saveAViewAndReopenItAfterMovingTheFolder() {
        const QString trace = scratchFile("run.sqlite", readFile(fixture("tp1_host")));
        const QString folder = QFileInfo(trace).path();
        WindowDriver user;
        user.open(trace);
        user.click(user.pointOf(zoomToAKernel(user)));
        user.press(Qt::Key_P, Qt::ControlModifier);
        user.answerDialog("look here");
        user.press(Qt::Key_M);
        user.trigger("analyseAll");
        const Scene before = user.scene();
        QVERIFY(before.layout.pinnedHeight() > 0);
        QCOMPARE(before.marks.at(0).note, "look here");
        user.answerDialog(folder + "/shared.view.json");
        user.press(Qt::Key_S, Qt::ControlModifier);
        user.press(Qt::Key_W, Qt::ControlModifier);

        const QString moved = scratchPath("moved");
        QVERIFY(QDir().rename(folder, moved));
        user.drop(moved + "/shared.view.json");
        user.settle();
        QCOMPARE(user.scene().view, before.view);
        QVERIFY(user.scene().lanes == before.lanes);
        QVERIFY(user.scene().marks == before.marks);
        QVERIFY(user.shownText().contains("start-up included"));
        QVERIFY(before.selected && user.scene().selected == before.selected);
    }

    void aViewKeepsTheSearchTheSpanAndTheTab() {
        WindowDriver user;
        user.open(fixture("tp1_spike"));
        user.press(Qt::Key_0);
        user.drag({400, 120}, {600, 120});
        user.chooseTab("Ranges");
        user.clickButton(".*");
        QTest::keyClicks(&user.control<QLineEdit>("Find kernels and ranges"), "^fetch_t.k");
        QTRY_VERIFY(user.shownText().contains("60 found"));
        const QString view = scratchPath("a.view.json");
        user.answerDialog(view);
        user.press(Qt::Key_S, Qt::ControlModifier);

        WindowDriver colleague;
        colleague.drop(view);
        WindowDriver::settle();
        QVERIFY(colleague.run().selectedSpan() && colleague.run().selectedSpan() == user.run().selectedSpan());
        QCOMPARE(colleague.scene().view, user.scene().view);
        QCOMPARE(colleague.control<QLineEdit>("Find kernels and ranges").text(), "^fetch_t.k");
        QVERIFY(colleague.shownText().contains("60 found"));
        QCOMPARE(colleague.currentTab(), "Ranges");
    }

    void theSpanIsExportedForPerfetto() {
        WindowDriver user;
        user.open(fixture("tp1_host"));
        const QString path = scratchPath("span.json");
        user.answerDialog(path);
        user.trigger("chromeTrace");
        const Json events = Json::parse(readFile(path).toStdString())["traceEvents"];
        QVERIFY(std::any_of(events.begin(), events.end(), [](const Json& e) {
            return e["name"] == "detokenize" && e["dur"] > 3900 && e["dur"] < 4200;
        }));
    }

    void theLayoutAndRecentRunsAreRememberedAndTheThemeSwitches() {
        WindowDriver user;
        user.window.remember({1400, 900});
        user.open(fixture("train"));
        user.trigger("darkTheme");
        QVERIFY(user.view().frame().pixelColor(2, 2).lightness() < 60);
        user.trigger("lightTheme");
        QVERIFY(user.view().frame().pixelColor(2, 2).lightness() > 200);
        user.window.findChild<QDockWidget*>("tables")->hide();
        user.window.close();

        Session session;
        MainWindow next(session);
        next.remember({1400, 900});
        QVERIFY(next.findChild<QDockWidget*>("tables")->isHidden());
        next.findChild<QAction*>("resetLayout")->trigger();
        QVERIFY(!next.findChild<QDockWidget*>("tables")->isHidden());
        const auto buttons = next.findChildren<QPushButton*>();
        QVERIFY(std::any_of(buttons.begin(), buttons.end(),
                            [](const QPushButton* button) { return button->text() == "train.sqlite"; }));
    }

    void learnWhyItIsSlowTryGraphsAndExport() {
        WindowDriver user({1280, 720});
        user.open(fixture("tp1_eager"));
        QVERIFY(user.shownText().contains("is on the path: the step waits for something else"));
        user.clickButton("Evidence");
        QCOMPARE(user.currentTab(), "CUDA calls");
        user.clickButton("Try the fix");
        QCOMPARE(user.session.request().reportOptions.whatIfs, QStringList("graphs"));
        QVERIFY(user.shownText().contains(QRegularExpression("The mean step would go .*, limited by")));
        const QString folder = scratchPath("not/there/yet");
        user.answerDialog(folder);
        user.clickButton("Export…");
        QVERIFY(readFile(folder + "/report.md").contains("### `graphs`"));
        QVERIFY(user.shownText().contains("report.html is the page to read"));
    }

    void findTheRolesThatDidNotHalveLookAtALayerAndShareThePage() {
        qputenv("SOURCE_DATE_EPOCH", "0");
        WindowDriver user({1280, 720});
        user.clickButton("One GPU against two");
        user.press(Qt::Key_1, Qt::ControlModifier);
        user.press(Qt::Key_PageDown, Qt::ControlModifier);
        const Table& roles = user.visible<TableView>().table();
        const auto above = [&](size_t row) { return roles.rows[row].cells[roles.columnOf("above_ideal_ms")].number(); };
        QCOMPARE(roles.rows[0].cells[0].text(), "comm");
        for (size_t row = 1; row < roles.rows.size(); ++row)
            QVERIFY(above(row) <= above(row - 1));

        user.clickRow(1, true);
        const ModelPair models = user.session.comparison()->models.value_or(ModelPair());
        const size_t layer = models.baseline.layers.size() / 2;
        for (const auto& [run, model] :
             {std::pair(&user.session.baseline(), &models.baseline), {&user.session.run(), &models.candidate}}) {
            QVERIFY(run->viewport().span().contains(model->layers[layer].example));
            QVERIFY(run->viewport().span().length() < 2 * models.baseline.layers[layer].example.length());
        }
        for (const TimelineView* view : user.window.findChildren<TimelineView*>()) {
            const Scene& scene = view->scene();
            QVERIFY(std::any_of(scene.layout.items().begin(), scene.layout.items().end(), [&](auto& item) {
                return item.lane && scene.timeline->lanes[*item.lane].key.contains("stream") &&
                       !scene.clipOf(item).isEmpty();
            }));
        }

        const QString page = scratchPath("shared.html");
        user.answerDialog(page);
        user.goTo("share page");
        const QString written = scratchPath("command");
        QCOMPARE(
            runCommand(user.session.request().paths +
                       QStringList{"--baseline", user.session.request().baselinePaths[0], "--html", "--out", written})
                .exitCode,
            0);
        QCOMPARE(readFile(page), readFile(written + "/comparison.html"));
    }

    void oneKeyLeadsFromTheVerdictToTheRankOrTheFunction() {
        WindowDriver user({1280, 720});
        user.open(fixture("tp2_straggler"));
        user.press(Qt::Key_F8);
        QCOMPARE(user.currentTab(), "Communication");
        auto& ranks = user.visible<TableView>();
        QVERIFY(ranks.hasFocus());
        QCOMPARE(ranks.currentIndex().data().toString(), "1");
        QCOMPARE(user.run().highlight()->filter().text, "schedule");
        user.press(Qt::Key_Return);
        QVERIFY(user.run().highlight()->filter().part == Part::Host &&
                user.run().highlight()->filter().rank == RankId(1));
        QVERIFY(user.run().highlight()->durations(user.scene().view).totals().max > 50 * kMillisecond);
        user.press(Qt::Key_F8);
        QCOMPARE(ranks.accessibleName(), "By operation and size");

        SampledLoop loop;
        loop.repeat(12, [&](int) {
            loop.work(kMillisecond, "main > step:29 > schedule:12");
            loop.work(3 * kMillisecond, "main > step:30 > detokenize:66");
        });
        user.open(loop.builder.path());
        user.press(Qt::Key_F8);
        const auto& flames = user.visible<FlameGraphView>();
        QVERIFY(flames.hasFocus());
        QVERIFY2(flames.caption().contains(QRegularExpression(R"(^detokenize \(.*\) holds 75%)")),
                 qPrintable(flames.caption()));
        user.press(Qt::Key_F8);
        QVERIFY2(flames.caption().startsWith("schedule"), qPrintable(flames.caption()));
        user.press(Qt::Key_F6);
        QVERIFY(user.view().hasFocus());
    }
};

QTEST_MAIN(TestWindowJourneys)
#include "test_window_journeys.moc"
