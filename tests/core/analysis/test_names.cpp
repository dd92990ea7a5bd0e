#include "core/analysis/comm/comm_calls.h"
#include "core/analysis/names/name_traits.h"
#include "core/analysis/names/short_names.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

void addCase(const char* name, const char* expected) {
    QTest::newRow(name) << QString(name) << QString(expected);
}

void addColumns() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("expected");
}

} // namespace

class TestNames : public QObject {
    Q_OBJECT

private slots:
    void categories_data() {
        addColumns();
        addCase("ncclDevKernel_AllReduce_Sum_bf16_RING_LL(ncclDevKernelArgsStorage<4096ul>)", "comm");
        addCase("void vllm::cross_device_reduce_1stage<__nv_bfloat16, 2>(vllm::RankData*)", "comm");
        addCase("void vllm::reshape_and_cache_flash_kernel<unsigned short>(int)", "kv_cache");
        addCase("void flashinfer::sampling::TopKSamplingFromProbKernel<1024u>(float*)", "sampling");
        addCase("void vllm::rotary_embedding_kernel<c10::BFloat16, true>(long const*)", "rope");
        addCase("cudnn_generated_fort_native_sdpa_sm90_flash_fprop_wgmma_f16", "attention");
        addCase("fused_moe_kernel", "moe");
        addCase("sm90_xmma_fprop_implicit_gemm_bf16", "convolution");
        addCase("nvjet_tst_128x8_64x12_2x1_v_bz_TNT", "gemm");
        addCase("void cublasLt::splitKreduce_kernel<32, 16, int>(float)", "gemm");
        addCase("void flashinfer::norm::RMSNormKernel<8u>(float*)", "norm");
        addCase("void vllm::act_and_mul_kernel<c10::BFloat16>(int)", "activation");
        addCase("per_token_group_quant_8bit_kernel", "quantization");
        addCase("void at::native::multi_tensor_apply_kernel<int>(int)", "optimizer");
        addCase("void at::native::reduce_kernel<512, 1>(int)", "elementwise");
        addCase("void at::native::multi_tensor_apply_kernel<TensorListMetadata<2>, CopyFunctor<int>>()", "elementwise");
        addCase("spin", "other");
    }
    void categories() {
        QFETCH(QString, name);
        QTEST(QString(categoryKey(CategoryRules().categoryOf(name))), "expected");
    }

    void shortNames_data() {
        addColumns();
        addCase("fused_moe_kernel", "fused_moe_kernel");
        addCase("void vllm::rms_norm_kernel<c10::BFloat16>(c10::BFloat16*, float)", "vllm::rms_norm_kernel");
        addCase("void cutlass::device_kernel<flash::enable_sm90_or_later<flash::FlashAttnFwdSm90<int>>>(T1::Params)",
                "flash::FlashAttnFwdSm90");
        addCase("void at::native::vectorized_elementwise_kernel<4, at::native::FillFunctor<float>>(int, T2)",
                "vectorized_elementwise_kernel<FillFunctor>");
        addCase("void (anonymous namespace)::softmax<float>(float*)", "softmax");
        addCase("<<<", "<<<");
        addCase("std::enable_if<((8)>(0))&&T<int>::exists, void>::type vllm::norm_kernel<int, 8>(int*)",
                "vllm::norm_kernel");
        addCase("_ZN5aiter12_GLOBAL__N_17rmsnormIDF16bLi256EEEvPT_", "aiter::rmsnorm");
        addCase("_Z6kernel5Param", "kernel");
        addCase("_Zoo", "_Zoo");
    }
    void shortNames() {
        QFETCH(QString, name);
        QTEST(shortKernelName(name), "expected");
    }

    void families_data() {
        addColumns();
        addCase("layer 12", "layer #");
        addCase("execute_context_0(0)_generation_16(16)", "execute_context_#(#)_generation_#(#)");
        addCase("aten::linear, seq = 4, op_id = 1234", "aten::linear");
    }
    void families() {
        QFETCH(QString, name);
        std::string family = "left over";
        familyOf(name.toStdString(), family);
        QTEST(QString::fromStdString(family), "expected");
    }

    void callsLoseOnlyTheRuntimesVersion() {
        QCOMPARE(toQString(plainCallName("cudaLaunchKernel_ptsz_v7000")), "cudaLaunchKernel");
        QCOMPARE(toQString(plainCallName("cuMemAlloc_v2")), "cuMemAlloc_v2");
    }

    void theEnginesKernelsHaveTheirCategories() {
        const CategoryRules rules{QString()};
        const QStringList lines =
            QString::fromUtf8(readFile(sourcePath("data/kernel_names.tsv"))).trimmed().split('\n').mid(1);
        QVERIFY(lines.size() > 100);
        for (const QString& line : lines)
            QVERIFY2(categoryKey(rules.categoryOf(line.section('\t', 0, 0))) == line.section('\t', 1, 1),
                     qPrintable(line));
    }

    void aCommunicationKernelsNameGivesItsOperation() {
        QCOMPARE(commOpOf("void (anonymous namespace)::multimem_all_reduce_kernel<half>(half* send)"),
                 CommOp::AllReduce);
        QCOMPARE(commOpOf("userbuffers_fp16_sum_inplace_gpu_rr_rs_oop"), CommOp::ReduceScatter);
        QCOMPARE(commOpOf("userbuffers_fp16_sum_inplace_gpu_mc_ag"), CommOp::AllGather);
        QCOMPARE(commOpOf("kuserbuffers_pullrecv"), CommOp::SendRecv);
        QCOMPARE(commOpOf("ncclDevKernel_Generic(ncclSend*)"), CommOp::Other);
    }

    void userRulesComeFirstInTheirOwnOrder() {
        const CategoryRules rules(scratchFile("rules.json", R"({"sampling": ["MY_"], "attention": ["re:^my|gemm$"]})"));
        QCOMPARE(rules.categoryOf("my_gemm"), Part::Sampling);
        QCOMPARE(rules.categoryOf("their_gemm"), Part::Attention);
        QCOMPARE(rules.categoryOf("gemm_kernel"), Part::Gemm);
    }

    void badRulesNameTheirFile() {
        for (const char* json : {"{", "[]", R"({"pasta": ["a"]})", R"({"gemm": [3]})", R"({"gemm": ["re:*"]})"}) {
            const QString path = scratchFile("rules.json", json);
            QVERIFY2(errorOf([&] { return CategoryRules(path); }).contains(path), json);
        }
    }
};

QTEST_GUILESS_MAIN(TestNames)
#include "test_names.moc"
