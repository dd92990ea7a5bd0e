#include "app/explorer/session/saved_view.h"
#include "tests/app/explorer/window_driver.h"
#include "tests/support/command.h"
#include "tests/support/decoder_model.h"
#include "tests/support/predictions.h"
#include "widgets/charts/scaling_chart.h"
#include "widgets/views/step_pair_view.h"

#include <QComboBox>
#include <QListWidget>
#include <QSlider>
#include <QToolButton>

using namespace nsx;
using namespace nsx::test;

namespace {

void tick(WindowDriver& user, int row) {
    auto& fixes = user.control<QListWidget>("Fixes");
    const QRect rect = fixes.visualItemRect(fixes.item(row));
    QTest::mouseClick(fixes.viewport(), Qt::LeftButton, {}, {rect.left() + 8, rect.center().y()});
    user.settle();
}

void type(WindowDriver& user, const QString& edits) {
    auto& field = user.control<QLineEdit>("Edits");
    field.clear();
    QTest::keyClicks(&field, edits);
    QTest::keyClick(&field, Qt::Key_Return);
    user.settle();
}

QStringList scenariosOf(WindowDriver& user) {
    return user.session.request().reportOptions.whatIfs;
}

void openWhatIf(WindowDriver& user, const QString& path) {
    user.open(path);
    user.press(Qt::Key_3, Qt::ControlModifier);
}

} // namespace

class TestWindowWhatIf : public QObject {
    Q_OBJECT

private slots:
    void aTickedFixIsDrawnUnderTheRealStepOnItsScale() {
        WindowDriver user;
        openWhatIf(user, fixture("twins/serial_kv16k"));
        tick(user, 0);
        QCOMPARE(scenariosOf(user), QStringList("remove:detokenize"));
        QVERIFY(user.shownText().contains("would go from 9.20 ms to 6.3"));

        const auto& view = user.visible<StepPairView>();
        const StepPicture& before = view.prediction().recorded;
        const StepPicture& after = view.prediction().predicted;
        const QRectF real = view.rectOf(before.compute, {0, before.length});
        const QRectF predicted = view.rectOf(after.compute, {0, after.length});
        QVERIFY(predicted.top() > real.bottom());
        QVERIFY_NEAR(predicted.width() / real.width(), 6.34 / 9.35, 0.01);
        QVERIFY(view.tooltipAt(view.rectOf(before.host, {0, 3e6}).center().toPoint()).contains("detokenize"));

        tick(user, 0);
        QVERIFY(scenariosOf(user).isEmpty());
    }

    void aFactorAndTheRanksAreChosenByHand() {
        WindowDriver user;
        openWhatIf(user, DecoderModel().writeTrace());
        QTest::keyClick(&user.control<QSlider>("Factor"), Qt::Key_PageDown);
        QTest::keyClick(&user.control<QComboBox>("Ranks"), Qt::Key_Down);
        QTest::keyClick(&user.control<QComboBox>("Link"), Qt::Key_Down);
        user.settle();
        QCOMPARE(scenariosOf(user), QStringList("scale:gemm=0.9,tp=2,link=24"));
        QVERIFY(user.shownText().contains("is projected to go"));

        auto& chart = user.visible<ScalingChart>();
        QTest::mouseClick(chart.canvas(), Qt::LeftButton, {}, chart.pixelAt({1000, 3}));
        user.settle();
        QCOMPARE(user.control<QComboBox>("Ranks").currentText(), "Ranks: 8");
    }

    void aMistypedEditIsExplainedAndChangesNothing() {
        WindowDriver user;
        openWhatIf(user, fixture("tp1_host"));
        type(user, "overlap");
        type(user, "remove:<b>detokenise");
        QVERIFY(user.shownText().contains("&lt;b&gt;detokenise"));
        QVERIFY(user.shownText().contains("The nearest names"));
        QCOMPARE(scenariosOf(user), QStringList("overlap"));
    }

    void scenariosGoIntoSavedViewsAndTheExport() {
        WindowDriver user;
        openWhatIf(user, fixture("tp1_host"));
        type(user, "overlap");
        user.clickButton("Keep");
        type(user, "remove:detokenize, tp=2");
        const QStringList scenarios = {"overlap", "remove:detokenize,tp=2"};
        QCOMPARE(scenariosOf(user), scenarios);

        const QString path = scratchPath("a.view.json");
        putFile(path, SavedView(user.session).toJson(path));
        user.open(fixture("tp1_graph"));
        QVERIFY(scenariosOf(user).isEmpty());
        SavedView::load(path).openIn(user.session);
        user.settle();
        QCOMPARE(user.control<QLineEdit>("Edits").text(), scenarios[1]);

        const QString exported = scratchPath("window");
        const QString written = scratchPath("command");
        user.session.exportReport(exported);
        user.settle();
        QCOMPARE(runCommand({fixture("tp1_host"), "--out", written, "--html", "--what-if", scenarios[0], "--what-if",
                             scenarios[1]})
                     .exitCode,
                 0);
        for (const char* file : {"/report.md", "/report.html"})
            QCOMPARE(readFile(exported + file), readFile(written + file));
        QVERIFY(readFile(written + "/report.html").contains("as it ran and as predicted"));
        QCOMPARE(runCommand({fixture("tp1_host"), "--out", written, "--what-if", "remove:nothing"}).exitCode, 2);

        user.clickRow(0, true);
        QCOMPARE(user.control<QLineEdit>("Edits").text(), "overlap");
        user.clickButton("Drop");
        QCOMPARE(scenariosOf(user), QStringList(scenarios[1]));

        putFile(path, readFile(path).replace("overlap", "overlop"));
        QVERIFY(errorOf([&] { SavedView::load(path); }).contains("a.view.json: There is no edit `overlop`"));
    }

    void theSwitchLightsThePathAndDimsWhatIsHidden() {
        WindowDriver user;
        user.open(fixture("twins/hidden_kv1k"));
        user.press(Qt::Key_P);
        QVERIFY(user.scene().dimsTheRest && user.window.findChild<QAction*>("criticalPath")->isChecked());
        const auto litCount = [&](const char* name) {
            const Timeline& timeline = *user.run().timeline();
            int count = 0;
            for (Index track = 0; track < timeline.tracks.size(); ++track) {
                const Row& row = user.run().highlight()->row(track);
                for (size_t i = 0; i < row.size(); ++i)
                    count +=
                        timeline.run->trace.names.text(timeline.name({track, row.event(i)})).contains(name) ? 1 : 0;
            }
            return count;
        };
        QCOMPARE(litCount("detokenize"), 19);
        // Only the last step's kernels end the chain.
        QVERIFY(litCount("cudnn_generated") <= 2 * 8);
        QCOMPARE(litCount("decode_step"), 0);

        const Table& hotspots = user.visible<TableView>().table();
        QVERIFY(hotspots.rows[0].cells[hotspots.columnOf("critical_path_ms")].number() <
                hotspots.rows[0].cells[hotspots.columnOf("step_ms")].number() / 10);
        user.clickRow(0);
        QVERIFY(!user.control<QToolButton>("Critical path").isChecked());
        user.clickButton("Critical path");
        QVERIFY(user.run().showsPath() && user.control<QToolButton>("Critical path").isChecked());
    }

    void aTraceThatCannotBeReplayedSaysWhy() {
        WindowDriver user;
        openWhatIf(user, editedCopy("tp1_host", {"DELETE FROM CUPTI_ACTIVITY_KIND_RUNTIME"}));
        QVERIFY(user.shownText().contains("Most kernels have no launch"));
        QVERIFY(!user.control<QListWidget>("Fixes").isEnabled());
        QVERIFY(!user.window.findChild<QAction*>("criticalPath")->isEnabled());
    }
};

QTEST_MAIN(TestWindowWhatIf)
#include "test_window_what_if.moc"
