// Steps without labels.

#include "tests/support/diagnosis.h"
#include "tests/support/transformer_model.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

std::vector<Span> run(TransformerModel& model, Worker& worker, int steps) {
    std::vector<Span> layers(static_cast<size_t>(steps));
    for (Span& span : layers)
        span = model.step(worker);
    return layers;
}

/// Whether step i holds the layers `expected[i]`, for all of them.
bool holds(const Steps& steps, const std::vector<Span>& expected) {
    return std::equal(steps.list.begin(), steps.list.end(), expected.begin(), expected.end(),
                      [](const Step& step, Span layers) { return step.span.contains(layers); });
}

/// Layers without an embedding or a head.
void addBareLayers(Worker& w, int layers) {
    for (int i = 0; i < layers; ++i) {
        for (const char* name : {"layer_norm", "gemm_qkv", "fmha", "gemm_out", "gelu", "gemm_down"})
            w.launch(name, 100 * kMicrosecond);
    }
}

} // namespace

class TestPasses : public QObject {
    Q_OBJECT
private slots:
    void randomTransformersHaveTheirSteps() {
        for (unsigned seed = 0; seed < 150; ++seed) {
            ExportBuilder builder;
            Worker& w = builder.worker(10);
            TransformerModel model = TransformerModel::drawn(seed);
            if (!model.usesGraphs && model.layers >= 4 && seed % 4 == 0)
                model.secondGpu = &builder.worker(10, 1);
            for (unsigned weight = 0; weight < seed % 3 * 20; ++weight)
                w.launch("distribution_elementwise_kernel", 10 * kMicrosecond);
            const std::vector<Span> expected = run(model, w, 1 + int(seed % 7));
            const RunPtr found = builder.open();
            QVERIFY2(holds(found->steps, expected), qPrintable("seed " + QString::number(seed)));
            for (const Step& step : found->steps.list)
                QCOMPARE(step.shares.size(), found->workers.size());
        }
    }

    /// Captures of transformers and timm on an H100 or an H200. The scripts counted their passes.
    void realModelsHaveTheirSteps_data() {
        QTest::addColumn<int>("steps");
        QTest::newRow("hf_offload") << 10;
        QTest::newRow("hf_batching") << 30;
        QTest::newRow("hf_moe") << 14;
        QTest::newRow("speculative") << 14;
        QTest::newRow("gemma3") << 8;
        QTest::newRow("t5") << 16;
        QTest::newRow("mamba") << 9;
        QTest::newRow("vit") << 9;
        QTest::newRow("two_models") << 10;
        QTest::newRow("one_pass_eager") << 1;
        QTest::newRow("ckpt_accum") << 5;
        QTest::newRow("adam_plain_accum") << 6;
        QTest::newRow("acc_foreach") << 6;
        QTest::newRow("ckpt_noopt") << 10;
        QTest::newRow("mlp_noopt") << 10;
        QTest::newRow("mlp_train") << 10;
    }
    void realModelsHaveTheirSteps() {
        const RunPtr run = openFixture(QTest::currentDataTag());
        QTEST(int(run->steps.list.size()), "steps");
        QVERIFY(!run->steps.isGuess);
        QVERIFY(run->steps.warmupCount() <= 2);
    }

    void oneForwardPassIsAnalysedWhole() {
        ExportBuilder builder;
        TransformerModel model = {
            .task = TransformerModel::Forward, .syncs = TransformerModel::EachLayer, .layers = 32};
        model.step(builder.worker(10));
        const ExplanationPtr explanation = explain(builder.open(), {});
        QCOMPARE(explanation->analysis.bounds, explanation->analysis.trace().gpuExtent);
        QVERIFY(explanation->verdict.context.contains("one pass through the model"));
    }

    void aLargerSizeIsNoSlowStep_data() {
        QTest::addColumn<int>("layers");
        QTest::newRow("a larger batch") << 4;
        QTest::newRow("a deeper model") << 12;
    }
    void aLargerSizeIsNoSlowStep() {
        QFETCH(int, layers);
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        TransformerModel little = {.task = TransformerModel::Forward, .syncs = TransformerModel::Never};
        TransformerModel large = {.task = little.task, .syncs = little.syncs, .layers = layers, .size = 9};
        std::vector<Span> expected = run(little, w, 12);
        if (layers != little.layers)
            w.work(2 * kSecond);
        for (const Span span : run(large, w, 3))
            expected.push_back(span);
        const ExplanationPtr explanation = explain(builder.open(), {});
        QVERIFY(holds(explanation->analysis.run->steps, expected));
        for (const Step& step : explanation->analysis.run->steps.list)
            QVERIFY(!step.isOutlier);
        QCOMPARE(findingsOf(*explanation), QStringList("gpu_bound gemm"));
    }

    void anEvaluationIsNotPartOfATrainingStep() {
        for (const int passes : {3, 9}) {
            ExportBuilder builder;
            Worker& w = builder.worker(10);
            TransformerModel train = {.task = TransformerModel::Train, .microBatches = 3};
            TransformerModel evaluate = {.task = TransformerModel::Forward};
            for (int epoch = 0; epoch < 2; ++epoch) {
                run(train, w, 4);
                run(evaluate, w, passes);
            }
            const Analysis analysis = analyse(builder.open(), {});
            QCOMPARE(analysis.classes.at(0).steps.size(), size_t(8));
            QCOMPARE(analysis.classes.at(1).steps.size(), size_t(2 * passes));
        }
    }

    void theLayersOfALoneBackwardPassAreNoSureSteps() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int layer = 0; layer < 12; ++layer) {
            for (const char* name : {"gemm_dx", "gemm_dw", "gelu_backward", "gemm_dx", "gemm_dw", "add"})
                w.launch(name, 300 * kMicrosecond);
        }
        QVERIFY(builder.open()->steps.isGuess);
    }

    void plainSgdEndsAStepThoughItOnlyAddsLists() {
        ExportBuilder builder;
        TransformerModel model = {.task = TransformerModel::Train, .layers = 2, .microBatches = 3};
        const std::vector<Span> expected = run(model, builder.worker(10), 5);
        builder.sql("update StringIds set value = replace(value, '<Adam>', '<BinaryOpListAlphaFunctor<plus>>')");
        QVERIFY(holds(builder.open()->steps, expected));
    }

    void clearingAListOfTensorsIsNoTraining() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        w.launch("multi_tensor_apply_kernel<TensorListMetadata<1>, ZeroFunctor<float>>", 5 * kMicrosecond);
        TransformerModel model;
        for (int request = 0; request < 3; ++request) {
            run(model, w, 8);
            w.work(kSecond);
        }
        QCOMPARE(builder.open()->steps.pauses.size(), size_t(2));
    }

    void blocksOfLayersThatTheHostAwaitsAreNoSteps() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int pass = 0; pass < 5; ++pass) {
            w.launch("indexSelectLargeIndex", 10 * kMicrosecond);
            for (int block = 0; block < 6; ++block) {
                w.push("block");
                addBareLayers(w, 4);
                w.sync();
                w.pop();
            }
            w.launch("gemm_head", kMillisecond);
        }
        QCOMPARE(builder.open()->steps.list.size(), size_t(5));
    }

    void aDraftModelsPassesJoinTheOneThatChecksThem() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        TransformerModel target = {.layers = 12};
        TransformerModel draft = {.layers = 1};
        std::vector<Span> expected;
        for (int round = 0; round < 6; ++round) {
            const Span checked = target.step(w);
            expected.push_back(checked.unitedWith(run(draft, w, 2 + round % 3).back()));
        }
        QVERIFY(holds(builder.open()->steps, expected));
    }

    void aPassThatTheCaptureCutsOffIsNoStep() {
        ExportBuilder builder;
        TransformerModel model = {.layers = 8};
        std::vector<Span> layers = run(model, builder.worker(10), 6);
        for (const char* table : {"CUPTI_ACTIVITY_KIND_KERNEL", "CUPTI_ACTIVITY_KIND_RUNTIME"})
            builder.sql(QString("delete from %1 where start < %2 or start > %3")
                            .arg(table)
                            .arg(layers[0].middle())
                            .arg(layers[5].middle()));
        QVERIFY(holds(builder.open()->steps, {layers.begin() + 1, layers.end() - 1}));
    }

    void aSynchronizationAloneMakesAGuess() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int i = 0; i < 6; ++i) {
            addBareLayers(w, 5);
            w.sync();
        }
        const ExplanationPtr explanation = explain(builder.open(), {});
        QCOMPARE(explanation->analysis.steps.size(), size_t(6));
        QVERIFY(explanation->verdict.context.contains("The steps are a guess"));
        QVERIFY(explanation->verdict.context.contains("`--step`"));
    }

    void aRangeThatRecursOnceAPassGivesTheStepsAndTheOption() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int i = 0; i < 6; ++i) {
            w.push(QString("Forward (%1)").arg(i));
            for (int layer = 0; layer < 5; ++layer) {
                w.push("block");
                addBareLayers(w, 1);
                w.pop();
            }
            w.pop();
        }
        const ExplanationPtr explanation = explain(builder.open(), {});
        QCOMPARE(explanation->analysis.classes.at(0).median, 3e6);
        const QString pattern = R"(^Forward \(\d+\)$)";
        QVERIFY2(explanation->verdict.context.contains("`--step '" + pattern + "'`"),
                 qPrintable(explanation->verdict.context.right(90)));
        const ExplanationPtr settled = explain(builder.open({.stepPattern = pattern}), {});
        QCOMPARE(settled->analysis.steps.size(), size_t(6));
        QVERIFY(!settled->verdict.context.contains("guess"));
    }

    void stepsInRangesNamedAsWarmupAreWarmup() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        TransformerModel train = {.task = TransformerModel::Train};
        TransformerModel forward = {.task = TransformerModel::Forward};
        for (int i = 0; i < 5; ++i) {
            w.push("Warm-up Step " + QString::number(i));
            train.step(w);
            w.pop();
        }
        w.push("after warmup");
        const std::vector<Span> measured = run(forward, w, 2);
        w.pop();
        const Analysis analysis = analyse(builder.open(), {});
        QCOMPARE(analysis.run->steps.warmupCount(), size_t(5));
        QCOMPARE(analysis.steps.size(), size_t(2));
        QVERIFY(analysis.bounds.contains(measured[0].unitedWith(measured[1])));
        QCOMPARE(analysis.total[Part::Optimizer], 0);
    }

    void aRangeNamedDecodeAroundManyTokensIsTheirLoop() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        TransformerModel model;
        for (int request = 0; request < 3; ++request) {
            for (const auto& [name, passes] : {std::pair("prefill", 1), std::pair("decode", 10)}) {
                w.push(name);
                run(model, w, passes);
                w.pop();
            }
        }
        const Analysis analysis = analyse(builder.open(), {});
        QCOMPARE(analysis.classes.at(0).kind, StepClass::Decode);
        QCOMPARE(analysis.classes[0].steps.size(), size_t(30));
        QCOMPARE(analysis.classes.at(1).steps.size(), size_t(3));
    }

    void stepsThatMissMostOfTheWorkSaySo() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        w.launch("solve", kSecond);
        w.sync();
        w.work(kSecond);
        TransformerModel model;
        run(model, w, 5);
        QVERIFY(explain(builder.open(), {})->verdict.context.contains("of the capture's compute"));
    }

    void aStreamOfShortKernelsHasNoSteps() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        for (int i = 0; i < 200; ++i)
            w.launch("gemm", 10 * kMicrosecond);
        QVERIFY(builder.open()->steps.list.empty());
    }
};

QTEST_GUILESS_MAIN(TestPasses)
#include "test_passes.moc"
