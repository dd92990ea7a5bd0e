#include "tests/app/explorer/window_driver.h"
#include "tests/support/command.h"
#include "tests/support/decoder_model.h"

#include "app/explorer/session/saved_view.h"
#include "core/report/formats/table_files.h"
#include "widgets/charts/layer_time_chart.h"
#include "widgets/charts/roofline_chart.h"
#include "widgets/views/layer_strip_view.h"

using namespace nsx;
using namespace nsx::test;

namespace {

void clickOn(Chart& chart, QPointF point) {
    QTest::mouseClick(chart.canvas(), Qt::LeftButton, {}, chart.pixelAt(point));
    WindowDriver::settle();
}

void openWithLimits(WindowDriver& user, const DecoderModel& decoder) {
    Request request = {.paths = {decoder.writeTrace()}, .runOptions = {.model = decoder.options}};
    request.runOptions.model.file = decoder.writeConfig();
    user.session.open(request);
    user.settle();
    user.chooseTab("Model");
}

} // namespace

class TestWindowModel : public QObject {
    Q_OBJECT
private slots:
    void everyPartOfTheTabLeadsIntoTheTimeline() {
        WindowDriver user;
        openWithLimits(user, {.slowLayer = 2});
        QVERIFY(user.shownText().contains("Layer 2 (168 µs) stands out"));
        const Model& model = modelOf(*user.run().explanation());

        user.clickRow(0);
        QVERIFY(user.run().highlight()->filter() == EventFilter::ofRole(Role::Attention));
        QCOMPARE(user.run().highlight()->count(), 6 * 4);

        auto& strip = user.visible<LayerStripView>();
        const QPoint up = strip.rectOf(0, strip.strips().strips[0].kernels[5].extent).center().toPoint();
        QVERIFY(strip.tooltipAt(up).contains("mlp_up"));
        QTest::mouseClick(&strip, Qt::LeftButton, {}, up);
        user.settle();
        QVERIFY(user.run().highlight()->filter().role == Role::MlpUp);
        QVERIFY(user.run().viewport().span().contains(model.forward.example));

        clickOn(user.visible<LayerTimeChart>(), {2, 50'000});
        QVERIFY(user.run().viewport().span().contains(model.layers[2].example));
        QVERIFY(user.run().viewport().span().length() < 2 * model.layers[2].example.length());

        clickOn(user.visible<RooflineChart>(),
                {1, statsOf(*user.run().explanation(), Role::Attention).tflops().value_or(0)});
        QVERIFY(user.run().selectedEvent());
        QCOMPARE(user.run()
                     .timeline()
                     ->shortNames[user.run().timeline()->name(user.run().selectedEvent().value_or(EventRef()))],
                 "flash_fwd_kernel");
    }

    void theWindowAsksForTheConfigAndKeepsTheView() {
        const DecoderModel decoder;
        WindowDriver user;
        user.open(decoder.writeTrace());
        user.press(Qt::Key_W);
        const Span view = user.run().viewport().span();
        user.chooseTab("Model");
        user.answerDialog(decoder.writeConfig());
        user.clickButton("Give the model's config…");
        QCOMPARE(statsOf(*user.run().explanation(), Role::MlpUp).gbps(), 800.0);
        QVERIFY(user.run().viewport().span() == view);

        user.drop(scratchFile("config.json", "{ broken"));
        user.settle();
        QVERIFY(user.shownText().contains("was not used"));
        user.open(fixture("tp1_graph"));
        QVERIFY(!user.shownText().contains("was not used"));
    }

    void aSavedViewAndTheExportKeepTheModelsOptions() {
        WindowDriver user;
        openWithLimits(user, {});
        const Request request = user.session.request();
        const QString path = scratchPath("a.view.json");
        putFile(path, SavedView(user.session).toJson(path));
        user.session.close();
        SavedView::load(path).openIn(user.session);
        user.settle();
        QVERIFY(user.session.request().runOptions.model == request.runOptions.model);

        const QString exported = scratchPath("window");
        const QString written = scratchPath("command");
        user.session.exportReport(exported);
        user.settle();
        const QStringList arguments = {
            request.paths[0], "--out", written,     "--html", "--model",     request.runOptions.model.file,
            "--tokens",       "8",     "--context", "1000",   "--peak-gbps", "1000",
            "--peak-tflops",  "100"};
        QCOMPARE(runCommand(arguments).exitCode, 0);
        QCOMPARE(readFile(exported + "/report.md"), readFile(written + "/report.md"));
        QVERIFY(readFile(written + "/report.html").contains("mlp_up, 80% of the peak"));
        QCOMPARE(runCommand(arguments + QStringList{"--tokens", "0"}).exitCode, 2);
    }

    void twoRunsArePairedByRoleThoughTheirKernelsDiffer() {
        WindowDriver user;
        user.open(DecoderModel{.fixed = 2}.writeTrace());
        user.drop(DecoderModel{.ranks = 2, .fixed = 2}.writeTrace());
        user.settle();
        // From 4 µs to 3 µs in each of four layers, where 2 µs would be ideal.
        QVERIFY(user.shownText().contains("shrank 1.33 times, not 2: 4.00 µs above the ideal"));
        QVERIFY(user.shownText().contains("From the ideal to B"));
        user.chooseTab("Model");
        const LayerStrips& strips = user.visible<LayerStripView>().strips();
        QCOMPARE(strips.strips[1].kernels.size(), size_t(7 + 2));
        QCOMPARE(strips.joins.size(), size_t(7));
        user.chooseTab("Kernels");
        const Table& kernels = user.visible<TableView>().table();
        QVERIFY(std::any_of(kernels.rows.begin(), kernels.rows.end(), [](const TableRow& row) {
            return row.cells[0].text() == "mlp_up: nvjet_tst_1 → nvjet_tst_2";
        }));
    }

    void aKernelWithoutAPlaceKeepsItsWholeNameInASavedTable() {
        WindowDriver user;
        user.open(fixture("tp1_eager"));
        user.drop(fixture("tp1_graph"));
        user.settle();
        user.chooseTab("Kernels");
        QVERIFY(toCsv(user.visible<TableView>().table()).contains("void at::native::"));
    }
};

QTEST_MAIN(TestWindowModel)
#include "test_window_model.moc"
