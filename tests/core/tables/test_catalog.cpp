#include "core/analysis/stats/kernel_activity.h"
#include "core/analysis/stats/range_tree.h"
#include "core/report/report.h"
#include "core/tables/catalog.h"
#include "tests/support/diagnosis.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

Tables tablesOf(const RunPtr& run, const WindowChoice& window = {},
                const ReportOptions& options = {.kernelLimit = 1000}) {
    return buildReportTables(analyse(run, window), options);
}

qint64 sumOf(const Table& table, const char* key) {
    qint64 sum = 0;
    for (const TableRow& row : table.rows)
        sum += row.cells[table.columnOf(key)].integer();
    return sum;
}

const Cell& cellOf(const Table& table, size_t row, const char* key) {
    return table.rows.at(row).cells[table.columnOf(key)];
}

QString fileOf(const OutputFiles& files, const QString& path) {
    const auto file = std::find_if(files.begin(), files.end(), [&](const OutputFile& f) { return f.path == path; });
    return QString::fromUtf8(file->bytes.value_or(QByteArray()));
}

} // namespace

class TestCatalog : public QObject {
    Q_OBJECT
private slots:
    void noTwoTablesShareAKeyOrAPlaceInTheJson() {
        QStringList names;
        for (const TableSpec& spec : tableCatalog())
            names << spec.key << (spec.json.pointer ? QStringList(spec.json.pointer) : QStringList());
        QCOMPARE(names.removeDuplicates(), 0);
    }

    /// From `nsys stats` 2025.3: cuda_gpu_kern_sum, cuda_api_sum, cuda_gpu_mem_size_sum and cuda_gpu_mem_time_sum.
    void totalsEqualThoseOfNsysStats_data() {
        QTest::addColumn<QList<qint64>>("totals");
        QTest::addColumn<double>("megabytes");
        QTest::addColumn<double>("medianOfTopCall");
        QTest::newRow("tp1_malloc") << QList<qint64>{6852, 39211149, 2086, 65866588, 116, 159776} << 0.037 << 22776.5;
        QTest::newRow("tp2_straggler") << QList<qint64>{3826, 2619060232, 18759, 3091050402, 188, 206719} << 0.257
                                       << 32053.5;
        QTest::newRow("train") << QList<qint64>{3132, 484225839, 10869, 778143046, 1046, 57411783} << 14294.47
                               << 4308152.5;
    }
    void totalsEqualThoseOfNsysStats() {
        QFETCH(double, megabytes);
        const Tables r = tablesOf(openFixture(QTest::currentDataTag()));
        QTEST(QList<qint64>({sumOf(r.at("kernels"), "call_count"), sumOf(r.at("kernels"), "total_time_ns"),
                             sumOf(r.at("cuda_api_sum"), "call_count"), sumOf(r.at("cuda_api_sum"), "total_time_ns"),
                             sumOf(r.at("cuda_gpu_mem_size_sum"), "count"),
                             sumOf(r.at("cuda_gpu_mem_size_sum"), "total_time_ns")}),
              "totals");
        // nsys rounds each direction to a thousandth of a megabyte.
        QVERIFY(std::abs(double(sumOf(r.at("cuda_gpu_mem_size_sum"), "total_bytes")) / 1e6 - megabytes) < 0.002);
        QTEST(cellOf(r.at("cuda_api_sum"), 0, "median_ns").number(), "medianOfTopCall");
    }

    void rangesPhasesAndTheTreeFollowTheInnermostRange() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        w.range("Layer 1", {0, 100});
        w.range("attention", {10, 50});
        w.kernel("a", {100, 400}, 7, w.call("cudaLaunchKernel", {20, 30}));
        w.kernel("b", {400, 500}, 7, w.call("cudaLaunchKernel", {60, 70}));
        w.kernel("c", {600, 700}, 7, w.call("cudaLaunchKernel", {110, 120}));
        const RunPtr run = builder.open();
        const Tables r =
            tablesOf(run, {}, {.phaseMap = PatternMap::parse(R"({"attn": "ATTENTION", "again": "re:^att"})", "map")});
        QCOMPARE(r.at("nvtx_kernel_time").figures.at(0).second.number(), 80.0);
        QCOMPARE(cellOf(r.at("nvtx_kernel_phases"), 0, "phase").text(), "unmapped");
        QCOMPARE(cellOf(r.at("nvtx_kernel_phases"), 1, "pct_of_attributed_kernel_time").number(), 75.0);
        QCOMPARE(cellOf(r.at("gpu_idle_gaps"), 0, "gap_ms").number(), 100.0);

        const std::vector<RangeNode> tree = rangeTree(analyse(run, {WindowChoice::Range, 0, 700}), {});
        QCOMPARE((QList<Nanos>{tree.at(0).host, tree[0].hostSelf, tree[0].gpu, tree[0].gpuSelf}),
                 (QList<Nanos>{100, 60, 400, 100}));
        QCOMPARE(sumOf(tablesOf(run, {WindowChoice::Range, 400, 700}).at("kernels"), "call_count"), 2);
    }

    void copiesGiveTheirBandwidthAndHiddenShare() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        w.kernel("gemm", {0, 250});
        w.copy({0, 1000}, 20'000, CopyKind::HtoD, Worker::Pageable, 0, 8);
        w.range("grow", {300, 600});
        builder.sql("create table CUDA_GPU_MEMORY_USAGE_EVENTS(start, globalPid, deviceId, bytes, memKind, "
                    "memoryOperationType)");
        builder.sql(QString("insert into CUDA_GPU_MEMORY_USAGE_EVENTS values (100, %1, 0, 70, 2, 0), (400, %1, 0, 30, "
                            "2, 0), (450, %1, 0, 999, 1, 0), (700, %1, 0, 70, 2, 1)")
                        .arg(w.globalPid()));
        const Tables r = tablesOf(builder.open());
        QCOMPARE(cellOf(r.at("copies"), 0, "host_memory").text(), "pageable");
        QCOMPARE(cellOf(r.at("copies"), 0, "gbps").number(), 20.0);
        QCOMPARE(cellOf(r.at("copies"), 0, "hidden_pct").number(), 25.0);
        QCOMPARE(cellOf(r.at("stream_overlap"), 0, "overlap_pct").number(), 25.0);
        QCOMPARE(cellOf(r.at("memory_peaks"), 0, "peak_bytes").integer(), 100);
        QCOMPARE(cellOf(r.at("memory_peaks"), 0, "peak_range").text(), "grow");
    }

    void aClassIsCountedInAllItsStretches() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int step = 0; step < 30; ++step) {
            w.push(step % 10 == 5 ? "prefill" : "decode");
            w.launch("gemm", kMillisecond);
            w.sync();
            w.pop();
        }
        builder.sql("create table CUDA_GPU_MEMORY_USAGE_EVENTS(start, globalPid, deviceId, bytes, memKind, "
                    "memoryOperationType)");
        builder.sql(QString("insert into CUDA_GPU_MEMORY_USAGE_EVENTS values (100, %1, 0, 70, 2, 0), "
                            "(20500000, %1, 0, 30, 2, 0)")
                        .arg(w.globalPid()));
        const Analysis analysis = analyse(builder.open(), {.kind = StepClass::Decode});
        const Tables r = buildReportTables(analysis, {});
        QVERIFY(analysis.steps.size() > 20);
        QCOMPARE(r.at("phase_split").rows.size(), size_t(1));
        QCOMPARE(sumOf(r.at("phase_split"), "total_kernel_time_ms"), Nanos(analysis.steps.size()) * kMillisecond);
        QCOMPARE(cellOf(r.at("memory_peaks"), 0, "peak_bytes").integer(), 100);
    }

    void metricsNameTheLimitButSayNothingOfShortKernels() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        w.kernel("long_gemm", {0, 1000});
        w.kernel("short_gemm", {1000, 1150});
        builder.sql("create table TARGET_INFO_GPU_METRICS as select 0 as typeId, 1 as metricId, 'Tensor Active' as "
                    "metricName union select 0, 2, 'DRAM Read Throughput'");
        builder.sql(
            "create table GPU_METRICS as with recursive t(n) as (select 0 union select n + 100 from t where n < 1200) "
            "select n as timestamp, 0 as typeId, metricId, 10 + 70 * (metricId - 1) as value from t, "
            "TARGET_INFO_GPU_METRICS");
        const ExplanationPtr explanation = explain(builder.open(), {});
        const std::vector<KernelActivity> kernels = kernelActivity(*explanation->analysis.run, {{kAllTime}});
        QCOMPARE(kernels.size(), size_t(1));
        QCOMPARE(kernels[0].dram, 80.0);
        QVERIFY(explanation->verdict.headline.endsWith("Memory bandwidth is the limit."));
    }

    void theReportIsShortAndItsPageLoadsNothing() {
        const OutputFiles files = renderReport(*explainFixture("tp2_straggler"), nullptr, {.hasHtml = true});
        QVERIFY(fileOf(files, "report.md").count('\n') < 400);
        const QString html = fileOf(files, "report.html");
        QCOMPARE(html.count("<svg"), 5);
        QVERIFY(!html.contains(QRegularExpression(R"(https?:|src=|href=|url\x28|<script)")));
    }

    void theFirstFindingIsSaidOnceWhateverTheVerdict() {
        Explanation explanation = *explainFixture("tp1_host");
        const auto mentions = [&] {
            return toMarkdown(reportDocument(explanation, nullptr, {})).count("keeps the GPU idle for");
        };
        const qsizetype asTheVerdict = mentions();
        QVERIFY(asTheVerdict > 0);
        explanation.verdict.headline = "There is no verdict.";
        QCOMPARE(mentions(), asTheVerdict);
    }
};

QTEST_GUILESS_MAIN(TestCatalog)
#include "test_catalog.moc"
