#include "tests/support/decoder_model.h"
#include "tests/support/transformer_model.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

/// A kernel is `name` or `name=role`. `G1` is a matrix product with the grid 1, and `range/name` lies in that range.
void launchAll(Worker& w, const QString& kernels) {
    static const QHash<QString, QString> names = {{"norm", "rms_norm_kernel"},
                                                  {"attn", "flash_fwd_kernel"},
                                                  {"add", "elementwise_kernel<add>"},
                                                  {"act", "act_and_mul_kernel"},
                                                  {"argmax", "reduce_kernel<ArgMaxOps>"},
                                                  {"embed", "indexSelectLargeIndex"},
                                                  {"softmax", "softmax_warp_forward"},
                                                  {"splitk", "splitKreduce_kernel"},
                                                  {"sum", "cross_device_reduce_1stage"},
                                                  {"plan", "flash::prepare_varlen_num_blocks_kernel"},
                                                  {"send", "ncclDevKernel_SendRecv"}};
    for (const QString& word : kernels.split(' ', Qt::SkipEmptyParts)) {
        const QString name = word.section('=', 0, 0).section('/', -1);
        if (word.contains('/'))
            w.push(word.section('/', 0, 0));
        w.grid = name.startsWith('G') ? name.mid(1).toInt() : 1;
        w.launch(name.startsWith('G') ? "nvjet_tst" : names.value(name, name), 20 * kMicrosecond);
        if (word.contains('/'))
            w.pop();
    }
}

void runSteps(Worker& w, const QString& kernels) {
    for (int step = 0; step < 4; ++step) {
        w.push("step");
        launchAll(w, kernels);
        w.pop();
    }
}

ExplanationPtr explainSteps(const QString& kernels) {
    ExportBuilder builder;
    runSteps(builder.worker(10), kernels);
    return explain(builder.open(), {});
}

/// `kernels` again, each that states a role with the one that it was given.
QString withFoundRoles(const Explanation& explanation, const QString& kernels) {
    QStringList words = kernels.split(' ', Qt::SkipEmptyParts);
    for (qsizetype i = 0; i < words.size(); ++i) {
        if (words[i].contains('='))
            words[i] =
                words[i].section('=', 0, 0) + '=' + roleKey(explanation.analysis.run->layers[0].roles[size_t(i)]);
    }
    return words.join(' ');
}

QString times(int count, const QString& kernels) {
    return (' ' + kernels + ' ').repeated(count);
}

const char* const kHead = " norm=norm G9=lm_head add=sampling argmax=sampling";
const char* const kLayer = "norm=norm G1=qkv attn=attention G2=attn_out norm G3=mlp_up act G4=mlp_down add=other";

} // namespace

class TestLayers : public QObject {
    Q_OBJECT
private slots:
    void eachKernelGetsTheRoleOfItsPlace_data() {
        QTest::addColumn<QString>("kernels");
        const auto row = [](const char* name, const QString& layer, const QString& opening = "embed=embedding") {
            QTest::newRow(name) << opening + times(3, layer) + kHead;
        };
        row("fused projections", kLayer);
        row("one product for each weight",
            "norm G1=qkv G2=qkv G2=qkv attn G1=attn_out add norm G3=mlp_up act=activation G3=mlp_up G4=mlp_down");
        row("split-K",
            "norm G1=qkv splitk=qkv attn G2=attn_out splitk=attn_out norm G3=mlp_up G4=mlp_down splitk=mlp_down");
        row("a product before the layers", kLayer, "embed G8=embedding");
        row("attention is planned before the layers", kLayer, "embed plan=embedding");
        row("the step before samples after its label", kLayer, "softmax=sampling argmax=sampling add=embedding embed");
        row("norms of query and key",
            "norm G1=qkv norm G2=qkv norm G2=qkv attn G1=attn_out norm G3=mlp_up G4=mlp_down");
        row("attention beside the MLP", "norm G1=qkv attn G2=attn_out G3=mlp_up act G4=mlp_down add");
        row("norms after the blocks", "G1=qkv attn G2=attn_out norm G3=mlp_up act G4=mlp_down norm");
        row("norms fused into collectives", "G1=qkv attn G2=attn_out sum=comm G3=mlp_up act G4=mlp_down sum");
        row("unfused attention", "norm G1=qkv G5=attention add=attention softmax=attention G6=attention G2=attn_out "
                                 "norm G3=mlp_up G4=mlp_down");
        row("adapters", "norm G1=qkv G7=qkv G8=qkv attn G2=attn_out G7=attn_out G8=attn_out norm G3=mlp_up G7=mlp_up "
                        "G8=mlp_up act G4=mlp_down G7=mlp_down G8=mlp_down");
        row("a compiler names the activation after a norm",
            "norm G1=qkv attn G2=attn_out norm G3=mlp_up G3=mlp_up triton_poi_fused_mul_rsqrt_silu_4 G4=mlp_down");
        row("experts", "norm G1=qkv attn G2=attn_out norm G3=moe topkGatingSoftmax=moe fused_moe_kernel=moe act=moe "
                       "fused_moe_kernel=moe sum=comm");
        row("cross-attention",
            "norm G1=qkv attn G2=attn_out norm G5=qkv attn=attention G2=attn_out norm G3=mlp_up G4=mlp_down");
        row("an operator names an unknown kernel",
            "norm aten::mm/secret=qkv attn G2=attn_out norm aten::mm/secret=mlp_up aten::mm/secret=mlp_down");
        row("modules' names win",
            "norm G1=qkv attn G2=attn_out norm mlp.up_proj/G3=mlp_up act mlp.down_proj/G4=mlp_down "
            "mlp.down_proj.extra/G5=mlp_down");
        const QString experts = "norm G1=qkv attn G2=attn_out norm G5=moe gatherTopK=moe ";
        QTest::newRow("dense, then experts that vary")
            << kLayer + (' ' + experts) + times(3, "G6=moe act G7=moe") + experts + "G6=moe G7=moe" + kHead;
        QTest::newRow("a draft model") << times(2, "embed norm G11=other attn=other G12 norm G13 G14=other G9 argmax") +
                                              "embed" + times(3, kLayer) + kHead;
    }
    void eachKernelGetsTheRoleOfItsPlace() {
        QFETCH(QString, kernels);
        const ExplanationPtr explanation = explainSteps(kernels);
        QCOMPARE(withFoundRoles(*explanation, kernels), kernels.simplified());
        QCOMPARE(modelOf(*explanation).depth, 3U);
    }

    void whatIsNoTransformerGetsNoRoles_data() {
        QTest::addColumn<QString>("kernels");
        QTest::addColumn<Index>("repeats");
        QTest::newRow("an MLP") << "embed" + times(5, "norm G1 act G2 add") + "G9" << 5U;
        QTest::newRow("a state-space model") << times(4, "norm G1 causal_conv1d selective_scan_fwd G2") + "G9" << 4U;
        QTest::newRow("a second MLP before attention")
            << times(4, "norm G3 act G4 norm G1 attn G2 norm G5 act G6 norm") << 4U;
        QTest::newRow("convolutions for an MLP") << times(4, "norm G1 attn G2 norm conv2d_a act conv2d_b") << 4U;
        QTest::newRow("one product over and over") << times(8, "G1") << 0U;
        QTest::newRow("nothing repeats") << "G1 norm G2 act G3 add G4 G5" << 0U;
        QTest::newRow("one layer") << "embed norm G1 attn G2 norm G3 act G4 norm G9 argmax" << 0U;
        QTest::newRow("one layer, with its context in chunks")
            << times(12, "add") + "norm G1 attn" + times(2, "G5 attn") + "G2 norm G3 act G4 G9 argmax" << 0U;
    }
    void whatIsNoTransformerGetsNoRoles() {
        QFETCH(QString, kernels);
        QFETCH(Index, repeats);
        const ExplanationPtr explanation = explainSteps(kernels);
        const std::optional<Model>& model = explanation->analysis.model;
        QCOMPARE(model ? model->depth : 0, repeats);
        QVERIFY(!model || (model->roles.empty() && !model->forward.kernels.front().role));
    }

    void aBackwardPassMirrorsTheForwardOne_data() {
        QTest::addColumn<QString>("backward");
        const QString gradients = "G4=mlp_down G4=mlp_down G3=mlp_up G3=mlp_up G2=attn_out G2=attn_out "
                                  "flash_bwd_kernel=attention G1=qkv G1=qkv layer_norm_backward=norm";
        const QString head = "G9=lm_head G9=lm_head";
        QTest::newRow("plain") << head + times(3, gradients);
        QTest::newRow("recomputed") << head + times(3, "G1=qkv attn G2=attn_out G3=mlp_up G4=mlp_down " + gradients);
        QTest::newRow("recomputed until the last product")
            << head + times(3, "G1=qkv attn G2=attn_out G3=mlp_up " + gradients);
        QTest::newRow("frozen weights") << "G9=backward" +
                                               times(3, "G4=backward G3=backward G2=backward "
                                                        "flash_bwd_kernel=attention G1=backward layer_norm_backward");
        QTest::newRow("as many products, in another order")
            << "G9=backward G9" +
                   times(3, "G4=backward G3 G2 flash_bwd_kernel G1 G1 G2 G3=backward G4 layer_norm_backward");
    }
    void aBackwardPassMirrorsTheForwardOne() {
        QFETCH(QString, backward);
        const QString pass =
            "embed" + times(3, kLayer) + "norm G9=lm_head nll_loss_forward=loss nll_loss_backward " + backward;
        const QString kernels = times(2, pass) + "multi_tensor_apply_kernel<Adam>=optimizer add=optimizer";
        const ExplanationPtr explanation = explainSteps(kernels);
        QCOMPARE(withFoundRoles(*explanation, kernels), kernels.simplified());
        QCOMPARE(modelOf(*explanation).depth, 3U);
        QCOMPARE(modelOf(*explanation).passes, 2.0);
    }

    void aPipelinesDepthIsThatOfAllItsStages() {
        ExportBuilder builder;
        runSteps(builder.worker(10, 0), times(2, "embed" + times(3, kLayer) + "send"));
        runSteps(builder.worker(11, 1), times(2, "send" + times(4, kLayer) + kHead));
        const ExplanationPtr explanation = explain(builder.open(), {});
        QCOMPARE(modelOf(*explanation).depth, 7U);
        QCOMPARE(modelOf(*explanation).passes, 2.0);
    }

    void randomTransformersShowTheirDepthAndTheirRolesSumToTheKernelTime() {
        for (unsigned seed = 0; seed < 80; ++seed) {
            TransformerModel drawn = TransformerModel::drawn(seed);
            ExportBuilder builder;
            Worker& w = builder.worker(10);
            for (int step = 0; step < 4; ++step) {
                w.push("step");
                drawn.step(w);
                w.pop();
            }
            const ExplanationPtr explanation = explain(builder.open(), {});
            const Model& model = modelOf(*explanation);
            const QByteArray where = "seed " + QByteArray::number(seed);
            QVERIFY2(model.depth == Index(drawn.layers) && model.passes == drawn.microBatches, where);
            QVERIFY2(statsOf(*explanation, Role::AttnOut).forwardProducts == drawn.layers * drawn.microBatches, where);
            QVERIFY2((model.find(Role::Moe) != nullptr) == (drawn.mostExperts > 0), where);
            double sum = 0;
            for (const RoleStats& stats : model.roles)
                sum += stats.time;
            const ClassStats& steps = explanation->analysis.classes.front();
            QVERIFY2(qFuzzyCompare(sum, steps.aStep(steps.budget.compute())), where);
        }
    }

    void theMeanLayerHasItsKernelsAndASlowLayerStandsOut() {
        const ExplanationPtr explanation = DecoderModel{.slowLayer = 2}.explained();
        const Model& model = modelOf(*explanation);
        QStringList kernels;
        for (const MeanLayer::Kernel& kernel : model.forward.kernels)
            kernels << fill("%1 %2", roleKey(kernel.role.value_or(Role::Other)),
                            QString::number(kernel.time / kMicrosecond));
        QCOMPARE(kernels.join(", "), "norm 2, qkv 10, attention 50, attn_out 5, norm 2, mlp_up 25, mlp_down 12.5");
        for (size_t layer = 0; layer < 4; ++layer) {
            QCOMPARE(model.layers[layer].kernelTime(), layer == 2 ? 168'000.0 : 86'000.0);
            QCOMPARE(model.layers[layer].isOdd, layer == 2);
        }
    }

    void aLayerThatWaitsForALateRankDoesNotStandOut() {
        const ExplanationPtr explanation = explainFixture("tp2_straggler");
        const std::vector<LayerTime>& layers = modelOf(*explanation).layers;
        QVERIFY(layers[0].kernelTime() > 2 * layers[1].kernelTime());
        QVERIFY(!layers[0].isOdd);
    }

    /// These captures have a range around each module, with its name.
    void theOrderOfKernelsAloneGivesWhatModulesNamesGive_data() {
        QTest::addColumn<Index>("depth");
        QTest::newRow("neox_named") << 6U;
        QTest::newRow("lora_named") << 5U;
        QTest::newRow("deepseek_named") << 5U;
        QTest::newRow("ckpt_named") << 5U;
    }
    void theOrderOfKernelsAloneGivesWhatModulesNamesGive() {
        QFETCH(Index, depth);
        const QString name = QTest::currentDataTag();
        const RunPtr named = openFixture(name);
        const ExplanationPtr bare = explain(openPath(editedCopy(name, {"drop table NVTX_EVENTS"})), {});
        QCOMPARE(modelOf(*bare).depth, depth);
        const std::vector<std::pair<Role, QRegularExpression>> modules = {
            {Role::Moe, QRegularExpression("experts")},
            {Role::Qkv, QRegularExpression(R"(\.([qkv]|q_[ab]|kv_[ab])_proj|query_key_value)")},
            {Role::AttnOut, QRegularExpression(R"(o_proj|attention\.dense)")},
            {Role::MlpUp, QRegularExpression("gate_proj|up_proj|h_to_4h")},
            {Role::MlpDown, QRegularExpression("down_proj|4h_to_h")},
            {Role::LmHead, QRegularExpression("lm_head|embed_out")}};
        const Operations& ops = named->trace.devices[0].ops;
        int checked = 0;
        for (EventId op; op < ops.size(); ++op) {
            const QString module = named->trace.names.text(named->trace.nameOf(named->trace.rangeOf(ops, op)));
            const auto match =
                std::find_if(modules.begin(), modules.end(), [&](auto& one) { return module.contains(one.second); });
            if (match == modules.end() || named->traits.category(ops.name[op]) != Part::Gemm)
                continue;
            QCOMPARE(roleKey(bare->analysis.run->layers[0].roles[op]), roleKey(match->first));
            ++checked;
        }
        QVERIFY(checked > 150);
    }

    void realCapturesShowTheirDepth_data() {
        QTest::addColumn<Index>("depth");
        QTest::addColumn<bool>("hasRoles");
        for (const char* name : {"hf_moe", "hf_offload", "hf_batching", "hf_train", "train", "t5"})
            QTest::newRow(name) << 4U << true;
        QTest::newRow("tp1_graph") << 8U << true;
        QTest::newRow("speculative") << 8U << true;
        QTest::newRow("gemma3") << 12U << true;
        QTest::newRow("mamba") << 8U << false;
        QTest::newRow("hybrid") << 0U << false;
        QTest::newRow("offload_serial") << 0U << false;
    }
    void realCapturesShowTheirDepth() {
        QFETCH(Index, depth);
        QFETCH(bool, hasRoles);
        const ExplanationPtr explanation = explainFixture(QTest::currentDataTag());
        const std::optional<Model>& model = explanation->analysis.model;
        QCOMPARE(model ? model->depth : 0, depth);
        QCOMPARE(model && model->hasRoles, hasRoles);
    }

    void withoutLabelsEachRequestsPrefillIsAClassApart() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        TransformerModel model;
        for (int step = 0; step < 12; ++step) {
            // Under three times the compute of a decode step.
            model.size = step % 6 == 0 ? 5 : 2;
            model.step(w);
        }
        const RunPtr run = builder.open();
        QVERIFY(run->steps.list[0].kind == StepClass::Other);
        QVERIFY(run->steps.list[6].kind == StepClass::Other);
        QVERIFY(run->steps.list[7].kind == StepClass::Common);
    }
};

QTEST_GUILESS_MAIN(TestLayers)
#include "test_layers.moc"
