#include "core/base/containers/packed_column.h"
#include "core/trace/ids.h"

#include <QTest>

#include <random>

using namespace nsx;

namespace {

template <typename T>
ptrdiff_t widthOf(const PackedColumn<T>& column) {
    return static_cast<const char*>(column.address(1)) - static_cast<const char*>(column.address(0));
}

} // namespace

class TestPackedColumn : public QObject {
    Q_OBJECT

private slots:
    void takesTheBytesOfItsWidestValue() {
        PackedColumn<int64_t> column;
        const std::vector<std::pair<int64_t, ptrdiff_t>> widths = {
            {127, 1}, {-128, 1}, {128, 2}, {0, 2}, {-32'769, 3}, {540'000'000'000, 5}, {INT64_MIN, 8}, {INT64_MAX, 8}};
        for (const auto& [value, width] : widths) {
            column.append(value);
            QCOMPARE(widthOf(column), width);
        }
        for (size_t i = 0; i < widths.size(); ++i)
            QCOMPARE(column[i], widths[i].first);
    }

    void idsKeepTheirWholeRange() {
        PackedColumn<EventId> events;
        events.append(kNone);
        QCOMPARE(widthOf(events), 1);
        events.append(EventId(3'000'000'000U));
        QVERIFY(events[0] == kNone && events[1] == 3'000'000'000U);
        PackedColumn<ThreadId> threads;
        threads.append(ThreadId(65'535));
        QCOMPARE(int(threads.back()), 65'535);
    }

    void randomEditsMatchAVector() {
        for (unsigned seed = 0; seed < 10; ++seed) {
            std::mt19937_64 random(seed);
            PackedColumn<int64_t> column;
            std::vector<int64_t> expected;
            for (int turn = 0; turn < 20'000; ++turn) {
                // They grow with the turns, so that every width is left by an append or by a set.
                const int64_t value = int64_t(random()) >> (63 - turn / 320);
                const size_t at = random() % (expected.size() + 1);
                if (at == expected.size() || random() % 4 != 0) {
                    column.append(value);
                    expected.push_back(value);
                } else if (random() % 50 != 0) {
                    column.set(at, expected[at] = value);
                } else {
                    column.copy(at + 1, column.size(), at);
                    column.truncate(column.size() - 1);
                    expected.erase(expected.begin() + ptrdiff_t(at));
                }
            }
            const PackedColumn<int64_t> moved = std::move(column);
            QVERIFY(std::equal(moved.begin(), moved.end(), expected.begin(), expected.end()));
        }
    }
};

QTEST_GUILESS_MAIN(TestPackedColumn)
#include "test_packed_column.moc"
