#include "tests/support/diagnosis.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

/// Six steps of these kernels, of a millisecond each.
ExplanationPtr explainSteps(const QStringList& kernels, const QString& gpu = "NVIDIA H100") {
    ExportBuilder builder;
    Worker& w = builder.worker(10);
    for (int i = 0; i < 6; ++i) {
        w.push("step");
        for (const QString& kernel : kernels)
            w.launch(kernel, kMillisecond);
        w.pop();
    }
    builder.sql("update TARGET_INFO_GPU set name = '" + gpu + "'");
    return explain(builder.open(), {});
}

QString kindsOf(const Explanation& explanation) {
    QStringList kinds;
    for (const Opportunity& opportunity : explanation.opportunities)
        kinds << opportunity.kind + (' ' + opportunity.subject);
    return kinds.join(", ");
}

} // namespace

class TestOpportunities : public QObject {
    Q_OBJECT
private slots:
    void eachHasItsTimeAndItsBound_data() {
        QTest::addColumn<QString>("kernels");
        QTest::addColumn<QString>("kinds");
        QTest::addColumn<double>("time");
        QTest::addColumn<double>("gain");
        const QString add = " elementwise_kernel<add>";
        QTest::newRow("float32") << "ampere_sgemm_128x64_tn nvjet_tst"
                                 << "precision gemm" << 1.0 << 15.0 / 16;
        QTest::newRow("scores in memory") << "nvjet_tst nvjet_tst" + add + " softmax_warp_forward nvjet_tst"
                                          << "unfused_attention attention" << 4.0 << 3.5;
        QTest::newRow("a chain") << "nvjet_tst" + add.repeated(4) << "fusion elementwise" << 4.0 << 3.0;
        QTest::newRow("a long chain") << "nvjet_tst" + add.repeated(10) << "fusion elementwise" << 10.0 << 8.0;
        QTest::newRow("Adam by lists") << "nvjet_tst flash_bwd multi_tensor_apply_kernel<lerp> "
                                          "multi_tensor_apply_kernel<Sqrt> multi_tensor_apply_kernel<addcdiv>"
                                       << "fusion optimizer" << 3.0 << 2.0;
        QTest::newRow("Adam by tensors") << "nvjet_tst flash_bwd" +
                                                QString(add + " elementwise_kernel<sqrt_kernel>").repeated(10)
                                         << "fusion optimizer" << 20.0 << 16.0;
    }
    void eachHasItsTimeAndItsBound() {
        QFETCH(QString, kernels);
        QFETCH(double, time);
        QFETCH(double, gain);
        const ExplanationPtr explanation = explainSteps(kernels.split(' '));
        QTEST(kindsOf(*explanation), "kinds");
        const Opportunity& opportunity = explanation->opportunities.at(0);
        QVERIFY(std::abs(opportunity.work.lost - time * 1e6) < 100);
        QVERIFY(std::abs(opportunity.cost.lost - gain * 1e6) < 100);
        QVERIFY(explanation->verdict.outlook.contains(opportunity.summary()));
        QVERIFY(!explanation->findings.at(0).title.contains("All clear"));
    }

    void workThatIsCheapAlreadyIsAllClear_data() {
        QTest::addColumn<QString>("kernels");
        QTest::newRow("TF32") << "sm90_xmma_gemm_f32f32_tf32f32_f32_nn cutlass_80_tensorop_s1688gemm_128x128";
        QTest::newRow("a router") << "nvjet_tst softmax_warp_forward gatherTopK nvjet_tst";
        QTest::newRow("a loss") << "nvjet_tst cunn_SoftMaxForward nll_loss_forward nvjet_tst";
        QTest::newRow("a state-space model") << "nvjet_tst elementwise_kernel<exp_kernel> nvjet_tst";
        QTest::newRow("compiled") << "nvjet_tst triton_poi_fused_add_0 triton_poi_fused_mul_1 triton_poi_fused_cat_2";
        QTest::newRow("fused Adam") << "nvjet_tst flash_bwd" +
                                           QString(" multi_tensor_apply_kernel<FusedAdamMathFunctor>").repeated(5);
    }
    void workThatIsCheapAlreadyIsAllClear() {
        QFETCH(QString, kernels);
        const ExplanationPtr explanation = explainSteps(kernels.split(' '));
        QCOMPARE(kindsOf(*explanation), "");
        QVERIFY(explanation->findings.at(0).title.contains("All clear"));
    }

    void aGpuWithoutTensorCoresIsNotToldToUseThem() {
        QCOMPARE(kindsOf(*explainSteps({"volta_sgemm_128x64_nn"}, "NVIDIA GeForce GTX 1660")), "");
    }

    void realModels_data() {
        QTest::addColumn<QString>("kinds");
        QTest::newRow("two_models") << "precision gemm";
        QTest::newRow("hf_train") << "fusion elementwise";
        QTest::newRow("offload_overlap") << "";
    }
    void realModels() { QTEST(kindsOf(*explainFixture(QTest::currentDataTag())), "kinds"); }
};

QTEST_GUILESS_MAIN(TestOpportunities)
#include "test_opportunities.moc"
