#include "core/findings/opportunities/survey.h"

namespace nsx {

void findPrecision(Survey& survey, Opportunities& opportunities) {
    // cuBLAS, CUTLASS and cuDNN name the units that a kernel uses. Maxwell's kernels serve GPUs without tensor cores.
    static const QRegularExpression onOrdinaryCores(
        R"(\A(?!.*(tf32|tensorop|tensor\d|wmma|maxwell_|pascal_|dgemm|f64)).*(sgemm|scudnn|f32f32_f32f32|_simt_s|_ffma))");
    static const QRegularExpression withoutTensorCores(R"(GTX|Tesla [KMP]\d|Quadro [KMP]\d|TITAN X)");
    if (survey.run().trace.devices[survey.inquiry().ranks().front()].gpu.name.contains(withoutTensorCores))
        return;
    Work work = survey.emptyWork();
    Groups<std::optional<bool>> verdicts;
    for (size_t position = 0; position < survey.kernels().size(); ++position) {
        const Part category = survey.category(position);
        if ((category == Part::Gemm || category == Part::Convolution) &&
            survey.isNamed(position, onOrdinaryCores, verdicts))
            survey.take(work, position, 1 - thresholds::kTensorCoreRest);
    }
    if (!survey.inquiry().matters(work.gain.total))
        return;
    // Fused attention is two more, which would change their type with the rest.
    static const QRegularExpression inSinglePrecision("fmha_cutlass[FB]_f32");
    verdicts = {};
    for (size_t position = 0; position < survey.kernels().size(); ++position) {
        if (survey.category(position) == Part::Attention && survey.isNamed(position, inSinglePrecision, verdicts))
            survey.take(work, position, 1 - thresholds::kTensorCoreRest);
    }
    std::optional<Opportunity> found = survey.open("precision", work, "Matrix products in float32 take", "bfloat16");
    if (!found)
        return;
    found->subject = categoryKey(Part::Gemm);
    found->title = "The matrix products do not use the tensor cores";
    found->addEvidence(
        "The bound is 16 times the speed, which large products reach on a data centre's GPU. Small ones, "
        "and other GPUs, gain two to four times.");
    found->advice
        << "Run in bfloat16 (`torch.autocast`, or the model's `dtype`). To stay near float32's accuracy, allow "
           "TF32 with `torch.set_float32_matmul_precision(\"high\")`. Either changes the numerics.";
    survey.inquiry().adviseForEngine(*found, "precision");
    opportunities.push_back(std::move(*found));
}

} // namespace nsx
