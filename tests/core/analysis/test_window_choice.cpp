#include "core/analysis/analysis.h"
#include "tests/support/export_builder.h"

#include <QTest>

#include <random>

using namespace nsx;
using namespace nsx::test;

class TestWindowChoice : public QObject {
    Q_OBJECT

private slots:
    void readsUnitsAndOpenEnds() {
        const auto readsAs = [](const char* text, const WindowChoice& expected) {
            return WindowChoice::parse(text) == expected;
        };
        QVERIFY(readsAs("auto", {WindowChoice::Auto}));
        QVERIFY(readsAs("all", {WindowChoice::All}));
        QVERIFY(readsAs("900ms:1.5s", {WindowChoice::Range, 900'000'000, 1'500'000'000}));
        QVERIFY(readsAs("7ns:20us", {WindowChoice::Range, 7, 20'000}));
        QVERIFY(readsAs("-.5ms:", {WindowChoice::Range, -500'000, std::nullopt}));
        QVERIFY(readsAs(":2s", {WindowChoice::Range, std::nullopt, 2 * kSecond}));
    }

    void refusesAnythingElse() {
        for (const char* text :
             {"", "steady", "1:2", "1s", "2s:1s", "1s:1s", "1s:2s:3s", "s:", "1h:", "99999999999999s:"})
            QVERIFY2(!WindowChoice::parse(text), text);
    }

    void textKeepsEveryNanosecond() {
        std::mt19937_64 random(1);
        for (int i = 0; i < 500; ++i) {
            const Nanos start = Nanos(random() >> (3 + i % 60)) - kSecond;
            const WindowChoice choice = {WindowChoice::Range, start, start + 1};
            QVERIFY2(WindowChoice::parse(choice.toString()) == choice, qPrintable(choice.toString()));
        }
    }

    void spansAreOnTheExportsClock() {
        constexpr Nanos kStart = 1'750'000'000 * kSecond;
        ExportBuilder t;
        auto& w = t.worker(100);
        w.kernel("gemm", {kStart, kStart + 100});
        w.kernel("gemm", {kStart + 200, kStart + 300});
        const RunPtr run = t.open();
        const Budget budget = analyse(run, {WindowChoice::Range, kStart + 60, kStart + 210}).budgets[0];
        QCOMPARE(budget.compute(), 40 + 10);
        QCOMPARE(budget.idle(), 100);
        QVERIFY(errorOf([&] { analyse(run, {WindowChoice::Range, 0, kSecond}); }).contains("none of the capture"));
    }
};

QTEST_GUILESS_MAIN(TestWindowChoice)
#include "test_window_choice.moc"
