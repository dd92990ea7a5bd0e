#include "core/tables/sweep/sweep_charts.h"
#include "core/tables/sweep/sweep_table.h"
#include "tests/support/made_summary.h"

#include <QTest>

#include <random>

using namespace nsx;
using namespace nsx::test;

namespace {

const Plot::Line& lineTitled(const Plot& plot, const QString& title) {
    for (const Plot::Line& line : plot.lines) {
        if (line.title.english() == title)
            return line;
    }
    qFatal("There is no line %s.", qPrintable(title));
}

} // namespace

class TestSweepCharts : public QObject {
    Q_OBJECT
private slots:
    void scalingLiesBetweenItsStartAndTheIdeal() {
        RunSummary one = madeSummary("tp1", 1, 8);
        one.projection = {{1, 8e6}, {2, 4e6}, {4, 4e6}};
        const Plot plot = scalingPlot(sweepOf({one, madeSummary("tp4", 4, 2, 2)}));
        const std::vector<QPointF>& ideal = lineTitled(plot, "ideal").points;
        const std::vector<QPointF>& measured = lineTitled(plot, "measured").points;
        // Twice as fast is half of the way to four times, on a logarithmic scale.
        QCOMPARE(measured[0], ideal[0]);
        QCOMPARE(measured[1], QPointF(ideal[1].x(), (ideal[0].y() + ideal[1].y()) / 2));
        QCOMPARE(lineTitled(plot, "projected").points[1], (ideal[0] + ideal[1]) / 2);
        QCOMPARE(plot.dots[1].label, "2.00×");
    }

    void copiesOfTheModelGetNoProjectionOfTensorParallelism() {
        RunSummary one = madeSummary("dp1", 1, 8);
        one.projection = {{1, 8e6}, {2, 4e6}};
        QCOMPARE(scalingPlot(sweepOf({one, madeSummary("dp2", 2, 8, 1)})).lines.size(), 2U);
    }

    void theBestRunsAreMarked() {
        const Plot plot =
            costPlot(sweepOf({madeSummary("tp1", 1, 8), madeSummary("tp2", 2, 4, 1), madeSummary("tp4", 4, 2, 2)}));
        QCOMPARE(plot.dots[0].mark.english(), "best cost");
        QVERIFY(plot.dots[1].mark.isEmpty());
        QCOMPARE(plot.dots[2].mark.english(), "best latency");
        QCOMPARE(plot.dots[0].at, QPointF(2 * plot.dots[2].at.x(), 2 * plot.dots[2].at.y()));
    }

    void aPrefillIsNotShownAsADecodeStep() {
        RunSummary prefills = madeSummary("c", 1, 30);
        prefills.classes.front().kind = StepClass::Prefill;
        const Table table = sweepTable(sweepOf({madeSummary("a", 1, 8), madeSummary("b", 1, 9), prefills}));
        QStringList titles;
        for (size_t i = 0; i < table.columns.size(); ++i) {
            if (table.columns[i].title && table.columns[i].unit == Unit::Ms && !table.rows.at(2).cells[i].isNull())
                titles << table.columns[i].title;
        }
        QCOMPARE(titles, QStringList("Prefill"));
        QCOMPARE(table.rows[2].cells[table.columnOf("step_ms")].number(), 30.0 * kMillisecond);
    }

    void noRunIsMarkedWithinTheNoise() {
        const Plot plot = costPlot(sweepOf({madeSummary("a", 1, 8), madeSummary("b", 1, 8.1)}));
        QVERIFY(plot.dots.at(0).mark.isEmpty() && plot.dots.at(1).mark.isEmpty());
    }

    void everyDotIsInsideAndNoLabelCoversAnother() {
        for (unsigned seed = 0; seed < 100; ++seed) {
            std::mt19937 random(seed);
            std::uniform_real_distribution<double> power(-2, double(seed % 6) - 1.9);
            std::vector<RunSummary> runs;
            for (unsigned i = 0; i < 2 + seed % 40; ++i)
                runs.push_back(madeSummary("r" + QString::number(i), 1U << random() % 6, std::pow(10, power(random))));
            for (const Plot& plot : {costPlot(sweepOf(runs)), scalingPlot(sweepOf(runs))}) {
                const std::vector<QRectF> labels = placeLabels(plot, {600, 300}, [](auto&) { return QSizeF(60, 12); });
                QVERIFY(plot.dots.empty() || (plot.x.ticks.size() >= 2 && plot.y.ticks.size() >= 2));
                for (size_t i = 0; i < labels.size(); ++i) {
                    QVERIFY(QRectF(0, 0, 1, 1).contains(plot.dots[i].at));
                    const auto covers = [&](const QRectF& other) { return other.intersects(labels[i]); };
                    QVERIFY(plot.dots[i].mark.isEmpty() ? std::count_if(labels.begin(), labels.end(), covers) <= 1
                                                        : !labels[i].isEmpty());
                }
            }
        }
    }
};

QTEST_GUILESS_MAIN(TestSweepCharts)
#include "test_sweep_charts.moc"
