#include "core/analysis/stats/statistics.h"

#include <QTest>

#include <cmath>
#include <numeric>
#include <random>

using namespace nsx;

class TestStatistics : public QObject {
    Q_OBJECT

private slots:
    void percentilesInterpolate() {
        Durations durations;
        QCOMPARE(durations.median(), 0.0);
        for (const Nanos duration : {40, 10, 30, 20})
            durations.add(duration);
        QCOMPARE(durations.median(), 25.0);
        QCOMPARE(durations.percentile(90), 37.0);
        QCOMPARE(durations.totals().mean(), 25.0);
    }

    void mergedListsMatchSorting_data() {
        QTest::addColumn<int>("firstSize");
        QTest::addColumn<int>("secondSize");
        // Long lists are binned and crowded bins counted, so each pairing takes its own path.
        for (const int first : {1, 10'000, 40'000}) {
            for (const int second : {0, 600, 10'000, 40'000})
                QTest::addRow("%d and %d", first, second) << first << second;
        }
    }
    void mergedListsMatchSorting() {
        QFETCH(int, firstSize);
        QFETCH(int, secondSize);
        std::mt19937 random(1);
        std::vector<Nanos> values;
        Durations merged;
        Durations second;
        for (int i = 0; i < firstSize + secondSize; ++i) {
            // Most crowd together, and the rest reach up to 18 minutes.
            values.push_back(i % 4 != 0 ? Nanos(random() % 12'000) : Nanos(random()) << 8 >> random() % 40);
            (i < firstSize ? merged : second).add(values.back());
        }
        merged.add(second);
        std::sort(values.begin(), values.end());

        QCOMPARE(merged.totals().total, std::accumulate(values.begin(), values.end(), Nanos(0)));
        for (const double percent : {0.0, 12.5, 50.0, 90.0, 99.0, 100.0}) {
            const double at = percent / 100 * double(values.size() - 1);
            QCOMPARE(merged.percentile(percent),
                     std::lerp(double(values[size_t(at)]), double(values[size_t(std::ceil(at))]), at - std::floor(at)));
        }
        for (const Nanos limit : {Nanos(0), kMicrosecond, Nanos(8'192), kMillisecond, kSecond, 100 * kSecond}) {
            const auto end = std::lower_bound(values.begin(), values.end(), limit);
            QCOMPARE(merged.countBelow(limit), end - values.begin());
            QCOMPARE(merged.totalsBelow(limit).total, std::accumulate(values.begin(), end, Nanos(0)));
        }
    }

    void histogramBinsGrowByAFactor() {
        Durations durations;
        for (const Nanos duration : {1, 5, 50, 60, 70, 1'000})
            durations.add(duration);
        QCOMPARE(durations.histogram(3).counts, std::vector<int64_t>({2, 3, 1}));
    }

    void medianOfValues() {
        QCOMPARE(medianOf({}), 0.0);
        QCOMPARE(medianOf({9, 1, 4}), 4.0);
        QCOMPARE(medianOf({9, 1, 4, 2}), 3.0);
    }
};

QTEST_GUILESS_MAIN(TestStatistics)
#include "test_statistics.moc"
