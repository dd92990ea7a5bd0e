// Pipelines of any length and schedule, in one file or in many.

#include "tests/support/diagnosis.h"
#include "tests/support/pipeline_model.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr Nanos kUs = kMicrosecond;

} // namespace

class TestPipelines : public QObject {
    Q_OBJECT
private slots:
    void equalStagesHaveOnlyABubble_data() {
        QTest::addColumn<int>("schedule");
        QTest::addColumn<int>("stages");
        QTest::addColumn<int>("microBatches");
        QTest::addColumn<int>("ranksAStage");
        QTest::addColumn<int>("stagesAFile");
        QTest::addColumn<int>("skew"); // Of every second file's clock, in microseconds.
        const auto add = [](PipelineModel::Schedule schedule, int stages, int batches, int ranks, int aFile, int skew) {
            QTest::addRow("schedule %d, %d x %d ranks, %d batches, %d a file, %d us", schedule, stages, ranks, batches,
                          aFile, skew)
                << int(schedule) << stages << batches << ranks << aFile << skew;
        };
        for (const auto schedule : {PipelineModel::Forward, PipelineModel::Ring, PipelineModel::GPipe}) {
            for (const int stages : {2, 3, 4, 16}) {
                add(schedule, stages, 1, 1, stages, 0);
                add(schedule, stages, 1, 1, 1, 0);
            }
            add(schedule, 4, 1, 1, 1, 700);
            add(schedule, 8, 1, 1, 4, 700);
            add(schedule, 2, 1, 4, 1, 0);
            add(schedule, 2, 1, 4, 1, 700);
        }
        add(PipelineModel::GPipe, 2, 4, 1, 2, 0);
        add(PipelineModel::GPipe, 4, 2, 1, 4, 0);
        add(PipelineModel::GPipe, 8, 4, 1, 8, 0);
        add(PipelineModel::GPipe, 4, 8, 1, 1, 0);
    }
    void equalStagesHaveOnlyABubble() {
        QFETCH(int, schedule);
        QFETCH(int, stages);
        QFETCH(int, microBatches);
        QFETCH(int, ranksAStage);
        QFETCH(int, stagesAFile);
        QFETCH(int, skew);
        std::deque<ExportBuilder> files(size_t(stages / stagesAFile));
        PipelineModel model = {.schedule = PipelineModel::Schedule(schedule), .microBatches = microBatches};
        for (int stage = 0; stage < stages; ++stage) {
            std::vector<Worker*>& ranks = model.stages.emplace_back();
            for (int rank = stage * ranksAStage; rank < (stage + 1) * ranksAStage; ++rank)
                ranks.push_back(&files[size_t(stage / stagesAFile)].worker(10 + rank, rank));
        }
        model.run(20);
        const auto skewOf = [&](size_t file) { return Nanos(file % 2) * skew * kUs; };
        QStringList paths;
        for (size_t i = 0; i < files.size(); ++i) {
            for (const char* table : {"CUPTI_ACTIVITY_KIND_KERNEL", "CUPTI_ACTIVITY_KIND_RUNTIME", "NVTX_EVENTS"})
                files[i].sql(QString("update %1 set start = start + %2, end = end + %2").arg(table).arg(skewOf(i)));
            paths << files[i].path();
        }
        Progress progress;
        const RunPtr run = openRun(paths, {}, progress);
        for (size_t i = 0; i < files.size(); ++i) {
            const Nanos shift = run->trace.files[i].clockShift;
            QVERIFY2(std::abs(shift + skewOf(i)) < kUs, qPrintable(QString("file %1: %2").arg(i).arg(shift)));
        }
        const ExplanationPtr explanation = explain(run, {});
        QCOMPARE(explanation->analysis.steps.size(), size_t(20));
        for (const auto& [op, stats] : explanation->analysis.comm.byOp())
            QCOMPARE(stats.unmatched, 0);
        QCOMPARE(findingsOf(*explanation).join(", ").remove(", gpu_bound gemm"), "pipeline_bubble");
        const double bubble = 100.0 * (stages - 1) / (microBatches + stages - 1);
        QVERIFY2(std::abs(explanation->findings[0].percent - bubble) < 3,
                 qPrintable(QString::number(explanation->findings[0].percent)));
    }

    void ranksThatExchangeInStepAreNoPipeline() {
        for (const int ranks : {2, 4}) {
            ExportBuilder builder;
            ParallelModel model = {.gemmTime = [ranks](size_t worker, int layer) {
                return (size_t(layer % ranks) == worker ? 900 : 500) * kUs;
            }};
            for (int rank = 0; rank < ranks; ++rank)
                model.workers.push_back(&builder.worker(10 + rank, rank));
            model.run(10);
            builder.sql(
                QString("update StringIds set value = '%1' where value like 'nccl%'").arg(PipelineModel::kSendRecv));
            builder.sql("delete from NVTX_EVENTS where text = 'ncclAllReduce'");
            QCOMPARE(findingsOf(*explain(builder.open(), {})), QStringList("imbalance gemm"));
        }
    }
};

QTEST_GUILESS_MAIN(TestPipelines)
#include "test_pipelines.moc"
