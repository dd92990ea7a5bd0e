#include "core/analysis/analysis.h"
#include "tests/support/export_builder.h"

#include <QTest>

#include <random>

using namespace nsx;
using namespace nsx::test;

namespace {

const char* const kGemm = "sm90_xmma_gemm_bf16";
const char* const kAttention = "flash_fwd_kernel";
const char* const kAllReduce = "ncclDevKernel_AllReduce_Sum_bf16_RING_LL";

Analysis analyseAll(const RunPtr& run) {
    return analyse(run, {WindowChoice::All});
}

struct Operation {
    Span span;
    Part part;
};

/// The definition, one nanosecond at a time. `operations` is sorted by start.
std::vector<Part> partsByInstant(const std::vector<Operation>& operations, Nanos length) {
    const auto priority = [](Part part) { return isCompute(part) ? 3 : isComm(part) ? 2 : part == Part::Copy ? 1 : 0; };
    std::vector<Part> parts(size_t(length), Part::Unknown);
    for (const Operation& operation : operations) {
        for (auto time = size_t(operation.span.start); time < size_t(operation.span.end); ++time) {
            if (priority(operation.part) > priority(parts[time]))
                parts[time] = operation.part;
        }
    }
    return parts;
}

std::vector<Operation> addRandomOperations(Worker& w, std::mt19937& random, int count) {
    constexpr std::array kinds = {Part::Gemm, Part::Attention, Part::CommTransfer, Part::Copy};
    std::vector<Operation> operations;
    Nanos start = 0;
    for (int i = 0; i < count; ++i) {
        start += 1 + Nanos(random() % 30);
        const Span span = {start, start + Nanos(random() % (i % 50 == 0 ? 300 : 40))};
        const Part part = kinds[random() % kinds.size()];
        if (part == Part::Copy)
            w.copy(span, 64);
        else
            w.kernel(isComm(part) ? kAllReduce : part == Part::Gemm ? kGemm : kAttention, span, int(random() % 3));
        operations.push_back({span, part});
    }
    return operations;
}

} // namespace

class TestBudget : public QObject {
    Q_OBJECT

private slots:
    void aLedgerOfShortAndLongStretchesGivesAnySpansBudget() {
        std::mt19937_64 random(1);
        Ledger ledger(-kSecond);
        std::vector<Operation> stretches;
        for (int i = 0; i < 4000; ++i) {
            // The long ones end a block early.
            const Nanos length = 1 + Nanos(random() % uint64_t(i > 2000 && i % 9 == 0 ? 10 * kSecond : 1000));
            stretches.push_back({{ledger.end(), ledger.end() + length}, kParts[random() % (kPartCount - 1)]});
            ledger.extend(stretches.back().span.end, stretches.back().part);
        }
        Ledger::Reader reader(ledger);
        for (size_t first = 0; first < stretches.size(); first += 1 + random() % 20) {
            const size_t last = std::min(stretches.size() - 1, first + random() % (first % 3 == 0 ? 1500 : 4));
            const Span span = {stretches[first].span.middle(), stretches[last].span.end};
            Budget expected;
            for (const Operation& stretch : stretches)
                expected[stretch.part] += stretch.span.overlap(span);
            Budget visited;
            ledger.forEach(span, [&](Span piece, Part part) { visited[part] += piece.length(); });
            QVERIFY(ledger.budget(span).parts == expected.parts && visited.parts == expected.parts);
            QCOMPARE(reader.computeIn(span), expected.compute());
        }
    }

    void computeHidesCommunicationWhichHidesCopies() {
        ExportBuilder t;
        auto& w = t.worker(100);
        w.copy({0, 100}, 64);
        w.kernel(kAllReduce, {10, 70}, 8);
        w.kernel(kGemm, {30, 50}, 9);
        w.kernel(kGemm, {150, 155}, 9);
        const Budget budget = analyseAll(t.open()).budgets[0];
        QCOMPARE(budget.compute(), 20 + 5);
        QCOMPARE(budget.comm(), 60 - 20);
        QCOMPARE(budget[Part::Copy], 100 - 60);
        QCOMPARE(budget.idle(), 50);
    }

    void overlappingKernelsCountOnceForTheFirst() {
        ExportBuilder t;
        auto& w = t.worker(100);
        w.kernel(kGemm, {0, 60});
        w.kernel(kAttention, {40, 100}, 8);
        w.graph({90, 130}, 1);
        const Budget budget = analyseAll(t.open()).budgets[0];
        QCOMPARE(budget[Part::Gemm], 60);
        QCOMPARE(budget[Part::Attention], 40);
        QCOMPARE(budget[Part::Graph], 30);
    }

    void aHostThatWaitsLeavesTheGpuIdle() {
        ExportBuilder t;
        auto& w = t.worker(100);
        w.launch(kGemm, kMillisecond);
        w.sync();
        w.work(2 * kMillisecond);
        w.launch(kGemm, kMillisecond);
        const Budget budget = analyseAll(t.open()).budgets[0];
        QCOMPARE(budget.compute(), 2 * kMillisecond);
        QCOMPARE(budget.idle(), kMicrosecond + 2 * kMillisecond + Worker::kLaunchTime);
    }

    void helpersEnterNoMean() {
        ExportBuilder t;
        t.worker(100, 0).kernel(kGemm, {0, 10'000});
        t.worker(200, 1).kernel(kGemm, {0, 6'000});
        t.worker(300, 2).kernel(kGemm, {0, 10});
        const Analysis analysis = analyseAll(t.open());
        QCOMPARE(analysis.run->workers, std::vector({RankId(0), RankId(1)}));
        QCOMPARE(analysis.perWorker(double(analysis.total.compute())), 8'000.0);
    }

    void anySpanMatchesBruteForce() {
        for (unsigned seed = 0; seed < 5; ++seed) {
            std::mt19937 random(seed);
            ExportBuilder t;
            // Enough to fill several of the ledger's blocks.
            const std::vector<Operation> operations = addRandomOperations(t.worker(100), random, 2'000);
            t.sql("update CUPTI_ACTIVITY_KIND_KERNEL set streamId = rowid");
            const Nanos length = operations.back().span.start + 400;
            const std::vector<Part> parts = partsByInstant(operations, length);
            const RunPtr run = t.open();
            for (int query = 0; query < 40; ++query) {
                const Nanos a = Nanos(random()) % length;
                const Nanos b = Nanos(random()) % length;
                const Span span = query == 0 ? Span{0, length} : Span{std::min(a, b), std::max(a, b)};
                Budget expected;
                for (Nanos time = span.start; time < span.end; ++time)
                    ++expected[parts[size_t(time)]];
                const Budget budget = run->ledger(RankId(0)).budget(span);
                QCOMPARE(budget[Part::Gemm], expected[Part::Gemm]);
                QCOMPARE(budget[Part::Attention], expected[Part::Attention]);
                QCOMPARE(budget.comm(), expected.comm());
                QCOMPARE(budget[Part::Copy], expected[Part::Copy]);
                QCOMPARE(budget.idle(), expected.idle());
            }
        }
    }

    void gapsInComputeMatchAWalkOverEveryStretch() {
        std::mt19937 random(1);
        Ledger ledger(100);
        for (int i = 0; i < 5'000; ++i) {
            const std::array parts = {Part::Gemm, Part::Norm, Part::Launch, Part::Host, Part::CommWait};
            ledger.extend(ledger.end() + 1 + Nanos(random() % (i % 50 == 0 ? 900 : 30)),
                          parts[random() % parts.size()]);
        }
        size_t found = 0;
        for (int query = 0; query < 200; ++query) {
            const Nanos start = Nanos(random()) % ledger.end();
            const Span span = query == 0 ? kAllTime : Span{start, start + Nanos(random() % 20'000)};
            const Nanos shortest = 1 + Nanos(random() % 300);
            Spans expected = ledger.spansOf({span}, std::not_fn(isCompute));
            std::erase_if(expected, [shortest](Span gap) { return gap.length() < shortest; });
            QVERIFY(ledger.gapsInCompute(span, shortest) == expected);
            found += expected.size();
        }
        QVERIFY(found > 1'000);
    }

    void partsSumToTheWindowInRealCaptures() {
        for (const char* name : {"tp1_eager", "tp1_graph", "tp2_straggler", "offload_overlap", "train"}) {
            const Analysis analysis = analyseAll(openFixture(name));
            QVERIFY(analysis.total.compute() > 0);
            for (const Budget& budget : analysis.budgets)
                QCOMPARE(budget.total(), analysis.trace().gpuExtent.length());
        }
    }
};

QTEST_GUILESS_MAIN(TestBudget)
#include "test_budget.moc"
