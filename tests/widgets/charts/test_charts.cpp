#include "core/report/pictures.h"
#include "tests/support/diagnosis.h"
#include "widgets/base/theme.h"
#include "widgets/charts/activity_chart.h"
#include "widgets/charts/budget_chart.h"
#include "widgets/charts/histogram_chart.h"
#include "widgets/charts/lateness_chart.h"
#include "widgets/charts/smi_chart.h"
#include "widgets/charts/waterfall_chart.h"

#include <QSignalSpy>
#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

void show(Chart& chart) {
    chart.resize(500, 240);
    chart.show();
    if (!QTest::qWaitForWindowExposed(&chart))
        qFatal("The chart did not appear");
}

/// `point` is in the chart's own coordinates.
void click(Chart& chart, QPointF point) {
    QTest::mouseClick(chart.canvas(), Qt::LeftButton, {}, chart.pixelAt(point));
}

QRgb colorAt(Chart& chart, QPointF point) {
    return chart.canvas()->grab().toImage().pixel(chart.pixelAt(point));
}

/// A GEMM for 6 ms, a copy for 1 ms, and another GEMM after 2 ms without work: 10 ms in all.
Analysis knownBudget() {
    ExportBuilder builder;
    Worker& w = builder.worker(10);
    w.kernel("gemm", {0, 6 * kMillisecond});
    w.copy({6 * kMillisecond, 7 * kMillisecond}, 1000);
    w.kernel("gemm", {9 * kMillisecond, 10 * kMillisecond});
    return analyse(builder.open(), {});
}

} // namespace

class TestCharts : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { theme::apply(theme::Mode::Light); }

    void theBudgetsBandsHaveTheirShares() {
        BudgetChart chart;
        chart.setBudgets(knownBudget());
        show(chart);
        QCOMPARE(colorAt(chart, {68, 0}), theme::color(Part::Gemm).rgb());
        QCOMPARE(colorAt(chart, {72, 0}), theme::color(Part::Copy).rgb());
        QVERIFY(chart.tooltipAt({75, 0}).contains("1.00 ms, 10%"));
        std::optional<Part> clicked;
        connect(&chart, &BudgetChart::partClicked, [&](size_t, Part part) { clicked = part; });
        click(chart, {90, 0});
        QCOMPARE(clicked, Part::Unknown);
    }

    void thePagesBudgetHasTheSameShares() {
        const QString svg = budgetPicture(knownBudget()).svg;
        QVERIFY2(svg.contains("70% compute") && svg.contains("10% cop"), qPrintable(svg));
    }

    void theWaterfallLeadsFromOneStepToTheOther() {
        WaterfallChart chart;
        chart.setWaterfall({{10e6, 7e6}, {{"GEMM", -4e6, EventFilter::category(Part::Gemm)}, {"rest", 1e6}}});
        show(chart);
        QCOMPARE(colorAt(chart, {8e6, 1}), theme::good().rgb());
        QCOMPARE(colorAt(chart, {5e6, 1}), theme::background().rgb());
        QCOMPARE(colorAt(chart, {6.5e6, 2}), theme::bad().rgb());
        QVERIFY(chart.tooltipAt({8e6, 1}).contains("-4.00 ms"));
        std::vector<Part> clicked;
        connect(&chart, &WaterfallChart::eventsWanted,
                [&](const EventFilter& events) { clicked.push_back(events.part); });
        click(chart, {8e6, 1});
        click(chart, {6.5e6, 2});
        QVERIFY(clicked == std::vector{Part::Gemm});
    }

    void theWaterfallsLabelsHaveALineEachHoweverNarrow() {
        Waterfall waterfall = {{3.74e6, 4.34e6}};
        waterfall.changes.assign(6, {"Idle: synchronizing", 1e5, EventFilter::category(Part::Sync)});
        WaterfallChart chart;
        chart.setWaterfall(waterfall);
        show(chart);
        chart.resize(270, chart.height());
        // Text is all that is drawn left of the bars. Lines that met would leave fewer than eight bands of it.
        const QImage image = chart.grab().toImage();
        int bands = 0;
        for (int y = 0, wasInked = 0; y < image.height(); ++y) {
            int isInked = 0;
            for (int x = 0; x < chart.pixelAt({0, 0}).x() - 2; ++x)
                isInked |= int(image.pixel(x, y) != theme::background().rgb());
            bands += std::exchange(wasInked, isInked) < isInked ? 1 : 0;
        }
        QCOMPARE(bands, 8);
        QVERIFY(chart.pixelAt({0, 1}).y() - chart.pixelAt({0, 0}).y() >= QFontMetrics(theme::font(0.9)).height());
        const QSignalSpy clicks(&chart, &WaterfallChart::eventsWanted);
        QTest::mouseClick(chart.canvas(), Qt::LeftButton, {}, {20, chart.pixelAt({0, 6}).y()});
        QCOMPARE(clicks.size(), 1);
    }

    void theLateRankIsRed() {
        const LatenessMap map = latenessMap(explainFixture("tp2_straggler")->analysis);
        LatenessChart chart;
        chart.setMap(map);
        show(chart);
        QVERIFY(qGreen(colorAt(chart, {5, 1})) < 128 && qGreen(colorAt(chart, {5, 0})) > 200);
        Span clicked;
        connect(&chart, &LatenessChart::spanClicked, [&](Span span) { clicked = span; });
        click(chart, {5, 1});
        QCOMPARE(clicked, map.columns.at(5));
    }

    void aHistogramsBinLeadsToItsDuration() {
        HistogramChart chart("Durations");
        chart.setSeries("Durations", {{{}, {{1e3, 1e4, 1e5}, {3, 12}}}});
        show(chart);
        double clicked = 0;
        connect(&chart, &HistogramChart::durationClicked, [&](double duration) { clicked = duration; });
        QTest::mouseClick(chart.canvas(), Qt::LeftButton, {}, {400, 120});
        QVERIFY2(1e4 < clicked && clicked < 1e5, qPrintable(QString::number(clicked)));
    }

    void aKernelsDotLiesAtItsActivity() {
        Table table = {{{"kernel_name", "Kernel", Unit::Kernel},
                        {"measured_time_ms", "Time", Unit::Ms},
                        {"tensor_active_pct", "Tensor", Unit::Percent},
                        {"dram_pct", "DRAM", Unit::Percent}}};
        table.add({{"gemm", 1e6, 80.0, 20.0}, {EventFilter::Name, "gemm"}, Part::Gemm});
        table.add({{"norm", 1e6, 0.0, 70.0}, {EventFilter::Name, "norm"}, Part::Norm});
        ActivityChart chart;
        chart.setTable(table);
        show(chart);
        QString clicked;
        connect(&chart, &ActivityChart::kernelClicked, [&](const EventFilter& events) { clicked = events.text; });
        click(chart, {20, 80});
        QCOMPARE(clicked, "gemm");
        chart.setTable({});
        QVERIFY(chart.isHidden());
    }

    void samplesAreNamedByNodeAndGpu() {
        const auto gpu = [](const char* host, double use) {
            return SmiGpu{.host = host, .samples = {{0, {use}}, {kSecond, {use}}, {2 * kSecond, {use}}}};
        };
        SmiChart chart(SmiGpu::Utilization);
        chart.setGpus({gpu("a", 30), gpu("<b>", 60)});
        show(chart);
        const QString tooltip = chart.tooltipAt({1, 50});
        QVERIFY2(tooltip.contains("a GPU 0: 30.0") && tooltip.contains("&lt;b&gt; GPU 0: 60.0"), qPrintable(tooltip));
        Nanos clicked = 0;
        connect(&chart, &SmiChart::timeClicked, [&](Nanos time) { clicked = time; });
        click(chart, {1, 50});
        QVERIFY(std::abs(clicked - kSecond) < 20 * kMillisecond);
    }
};

QTEST_MAIN(TestCharts)
#include "test_charts.moc"
