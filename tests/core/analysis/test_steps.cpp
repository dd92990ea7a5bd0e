#include "tests/support/diagnosis.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

void addStep(Worker& w, const QString& label, Nanos kernelTime = kMillisecond) {
    w.push(label);
    w.launch("gemm", kernelTime);
    w.sync();
    w.pop();
}

} // namespace

class TestSteps : public QObject {
    Q_OBJECT
private slots:
    void engineLabelsGiveClassAndTokens_data() {
        QTest::addColumn<QString>("label");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<double>("tokens");
        QTest::newRow("vLLM") << "execute_context_0(0)_generation_8(8)"
                              << "decode" << 8.0;
        QTest::newRow("vLLM, mixed") << "execute_72_context_1(sq64sk64)_generation_8(sq8sk90)"
                                     << "mixed" << 72.0;
        QTest::newRow("vLLM, cached") << "execute_new_0_cached_12"
                                      << "decode" << 12.0;
        QTest::newRow("vLLM, new") << "execute_new_3_cached_0"
                                   << "prefill" << 0.0;
        QTest::newRow("vLLM, new and cached") << "execute_new_1_cached_12"
                                              << "mixed" << 0.0;
        QTest::newRow("SGLang, mixed") << "step[MIXED bs=9]"
                                       << "mixed" << 0.0;
        QTest::newRow("SGLang, mixed in detail")
            << "step[MIXED bs=9 c=1 g=8 c_sq=64 c_sk=70 c_sqsq=4096 g_sq=8 g_sqsq=8]"
            << "mixed" << 72.0;
        QTest::newRow("SGLang") << "step[EXTEND bs=2 toks=300]"
                                << "prefill" << 300.0;
        QTest::newRow("SGLang, decode") << "step[DECODE bs=16]"
                                        << "decode" << 16.0;
        QTest::newRow("TensorRT-LLM") << "[Executor] _forward_step 3: 0 ctx reqs, 5 gen reqs"
                                      << "decode" << 5.0;
        QTest::newRow("Megatron") << "Decode"
                                  << "decode" << 0.0;
        QTest::newRow("a word") << "train_step 7"
                                << "step" << 0.0;
    }
    void engineLabelsGiveClassAndTokens() {
        QFETCH(QString, label);
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int i = 0; i < 4; ++i)
            addStep(w, label);
        const Analysis analysis = analyse(builder.open(), {});
        QCOMPARE(analysis.run->steps.source, StepSource::Labels);
        QTEST(QString(stepClassKey(analysis.classes.at(0).kind)), "kind");
        QTEST(analysis.classes[0].tokensAStep.value_or(0), "tokens");
    }

    void stepsAreTimedOnTheGpuWhenTheHostRunsAhead() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int i = 0; i < 5; ++i) {
            w.push("iter_" + QString::number(i));
            w.launch("gemm", (i + 10) * kMillisecond);
            w.pop();
        }
        const ClassStats stats = analyse(builder.open(), {}).classes.at(0);
        QCOMPARE(stats.median, 12e6);
        QCOMPARE(stats.p90, 13.6e6);
    }

    void aLoopNamedDecodeIsNotAStep() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int request = 0; request < 3; ++request) {
            w.push("decode");
            for (int i = 0; i < 6; ++i)
                addStep(w, "step");
            w.pop();
        }
        const ClassStats stats = analyse(builder.open(), {}).classes.at(0);
        QCOMPARE(stats.steps.size(), size_t(18));
        QCOMPARE(stats.kind, StepClass::Decode);
    }

    void aRareLongGapIsAPauseAndAConstantOneIsNot() {
        for (const int every : {10, 1}) {
            ExportBuilder builder;
            Worker& w = builder.worker(10);
            for (int i = 0; i < 20; ++i) {
                w.work(i % every == 0 ? 80 * kMillisecond : 0);
                addStep(w, "step");
            }
            const Analysis analysis = analyse(builder.open(), {});
            QCOMPARE(analysis.run->steps.pauses.size(), size_t(every == 10 ? 1 : 0));
            QCOMPARE(analysis.total[Part::Host], every == 10 ? 0 : 19 * 80 * kMillisecond);
        }
    }

    void pipelineStagesShareTheirSteps() {
        const QString firstStepOfStage5 =
            "delete from NVTX_EVENTS where globalTid & 0xffff = 105 and start = 1000000000";
        for (const QString& edit : {QString("select 1"), QString("drop table NVTX_EVENTS"), firstStepOfStage5}) {
            const RunPtr run = openPath(editedCopy("pipeline8", {edit}));
            QCOMPARE(run->steps.list.size(), size_t(20));
            QCOMPARE(run->steps.list[10].shares.size(), size_t(8));
        }
    }

    void thePartsOfAStepAreNotSteps() {
        for (const char* label : {"optimizer.step", "decode_layer_3"}) {
            ExportBuilder builder;
            Worker& w = builder.worker(10);
            for (int i = 0; i < 6; ++i)
                addStep(w, label);
            QVERIFY(builder.open()->steps.labels.isEmpty());
        }
    }

    void theUsersPatternWins() {
        const RunPtr run = openFixture("tp1_eager", {.stepPattern = "^layer_"});
        QCOMPARE(run->steps.list.size(), size_t(304));
        QVERIFY(explain(openFixture("tp1_eager", {.stepPattern = "nothing"}), {})
                    ->warnings.join(' ')
                    .contains("`nothing`"));
    }

    void repetitionFindsWhatTheLabelsSay_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"tp1_eager", "tp1_graph", "tp1_host", "train"})
            QTest::newRow(name) << name;
    }
    void repetitionFindsWhatTheLabelsSay() {
        QFETCH(QString, name);
        const Analysis inferred = analyse(openPath(editedCopy(name, {"drop table NVTX_EVENTS"})), {});
        QCOMPARE(inferred.run->steps.source, StepSource::Pattern);
        const double labelled = analyse(openFixture(name), {}).classes.at(0).median;
        QVERIFY2(std::abs(inferred.classes.at(0).median / labelled - 1) < 0.05,
                 qPrintable(QString::number(inferred.classes[0].median)));
    }
};

QTEST_GUILESS_MAIN(TestSteps)
#include "test_steps.moc"
