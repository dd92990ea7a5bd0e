#include "core/analysis/names/short_names.h"
#include "core/analysis/stats/kernel_activity.h"
#include "core/analysis/stats/kernel_stats.h"
#include "core/analysis/thresholds.h"
#include "core/findings/rules/rules.h"

namespace nsx {
namespace {

/// Says what GPU metrics show of the measured kernels, and returns their limit where it holds for most of the compute.
KernelActivity::Limit describeActivity(const Analysis& analysis, Finding& finding) {
    const std::vector<KernelActivity> kernels = kernelActivity(*analysis.run, analysis.spans);
    if (kernels.empty())
        return KernelActivity::Neither;
    const auto compute = double(analysis.total.compute());
    std::array<double, 3> byLimit{};
    for (const KernelActivity& kernel : kernels)
        byLimit[kernel.limit()] += isCompute(analysis.run->traits.category(kernel.name)) ? double(kernel.time) : 0;
    finding.addEvidence("By the GPU's metrics, %1 of the compute is limited by arithmetic and %2 by memory; %3 is "
                        "in kernels too short for the sampling rate.",
                        figure::shareOf(byLimit[KernelActivity::Arithmetic], compute),
                        figure::shareOf(byLimit[KernelActivity::Memory], compute),
                        figure::shareOf(std::max(0.0, compute - byLimit[0] - byLimit[1] - byLimit[2]), compute));
    const auto limit = KernelActivity::Limit(std::max_element(byLimit.begin(), byLimit.end()) - byLimit.begin());
    return byLimit[limit] > compute / 2 ? limit : KernelActivity::Neither;
}

QString adviceOn(Part category, const Inquiry& inquiry, const QString& topKernel) {
    static const QRegularExpression singlePrecision("sgemm|f32f32_f32f32|simt|ffma");
    const auto& classes = inquiry.analysis().classes;
    switch (category) {
    case Part::Gemm:
        if (topKernel.contains(singlePrecision))
            return "The top GEMM runs in float32 without tensor cores. Use bfloat16, or at least allow TF32.";
        if (!classes.empty() && classes.front().kind == StepClass::Decode)
            return "At small batches a decode GEMM is limited by reading the weights: quantize them, or raise the "
                   "batch size for more tokens a second.";
        return "Only less arithmetic or a lower precision (FP8) will shorten the GEMMs.";
    case Part::Attention:
        return "Attention grows with the context. Try another attention backend, or a KV cache in FP8.";
    case Part::Moe:
        return "Check that the MoE kernels are tuned for this GPU and these shapes, or quantize the experts.";
    case Part::Graph: return inquiry.run().trace.remedy(Missing::GraphKernelsOfTop).english();
    case Part::Elementwise:
    case Part::Norm:
    case Part::Activation:
        return "These kernels mostly move memory. Fusing them, with `torch.compile` for one, saves the round trips.";
    default: return "Profile the top kernel with Nsight Compute.";
    }
}

} // namespace

void findGpuBound(Inquiry& inquiry, Findings& findings) {
    const Analysis& analysis = inquiry.analysis();
    const Budget& budget = analysis.total;
    const auto total = double(budget.total());
    if (budget.compute() == 0 || double(budget.compute()) < thresholds::kGpuBoundShare * total)
        return;
    const std::vector<Part> categories = budget.largest(isCompute);
    const Part top = categories.front();
    const figure::Share busy = figure::shareOf(double(budget.compute()), total);

    Finding finding = {.kind = "gpu_bound", .subject = categoryKey(top), .events = {EventFilter::Time}};
    finding.events.span =
        analysis.classes.empty() ? analysis.bounds : analysis.step(analysis.classes.front().typical).span;
    finding.title = findings.empty() ? "All clear: the GPU is the limit" : "Otherwise the GPU is the limit";
    finding.headline = {"GPU-bound: it computes for %1 of the time, and spends %2 of that in %3.", busy,
                        figure::shareOf(double(budget[top]), double(budget.compute())), categoryNoun(top)};
    finding.outlook = {"No stall reaches %1%, so only faster kernels or less work will help.",
                       figure::Count{thresholds::kFindingPercent}};

    Statements shares;
    for (size_t i = 0; i < std::min<size_t>(3, categories.size()); ++i)
        shares.emplace_back("%1 %2", categoryNoun(categories[i]),
                            figure::shareOf(double(budget[categories[i]]), total));
    finding.addEvidence("Compute fills %1 of the time: %2.", busy, Statement::list(shares));
    const Hotspots hotspots = findHotspots(*analysis.run, analysis.spans, HotspotGrouping::Kernel);
    Statements kernels;
    QString topKernel;
    for (const auto* entry : hotspots.groups.largest(totalOf, 8)) {
        const Part category = inquiry.run().traits.category(NameId(entry->key));
        const QString name = analysis.trace().names.text(NameId(entry->key));
        topKernel = topKernel.isEmpty() && category == top ? name : topKernel;
        if (kernels.size() < 3 && category < Part::Graph)
            kernels.emplace_back("%1 (%2)", figure::Name{shortKernelName(name)},
                                 inquiry.timeAStep(analysis.perWorker(double(totalOf(entry->value)))));
    }
    if (!kernels.empty())
        finding.addEvidence("The top kernels: %1.", Statement::list(kernels));
    const KernelActivity::Limit limit = describeActivity(analysis, finding);
    if (limit == KernelActivity::Neither) {
        finding.advice << adviceOn(top, inquiry, topKernel);
    } else {
        const bool isMemory = limit == KernelActivity::Memory;
        finding.headline = {"%1 %2 is the limit.", finding.headline, isMemory ? "Memory bandwidth" : "Arithmetic"};
        finding.advice
            << (isMemory ? "Move fewer bytes for the same work: quantize, fuse kernels, or raise the batch size."
                         : "The tensor cores are busy, so only less arithmetic or a lower precision (FP8) will help.");
    }
    if (top == Part::Gemm && limit != KernelActivity::Arithmetic)
        inquiry.adviseForEngine(finding, "batch");
    findings.push_back(std::move(finding));
}

} // namespace nsx
