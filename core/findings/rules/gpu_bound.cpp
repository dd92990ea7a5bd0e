#include "core/analysis/names/short_names.h"
#include "core/analysis/stats/kernel_activity.h"
#include "core/analysis/stats/kernel_stats.h"
#include "core/analysis/thresholds.h"
#include "core/findings/model_summary.h"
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

/// Whether decoding takes most of the time, and nothing speaks against a larger batch.
bool gainsFromBatching(const Analysis& analysis, const Findings& findings) {
    const ClassStats* decode = analysis.classOf(StepClass::Decode);
    return decode && 2 * decode->budget.total() > analysis.total.total() &&
           std::none_of(findings.begin(), findings.end(),
                        [](const Finding& other) { return other.kind == std::string_view("prefill_interference"); });
}

QString adviceOn(Part category, const Inquiry& inquiry, bool gainsFromBatching) {
    switch (category) {
    case Part::Gemm:
        return gainsFromBatching
                   ? "At small batches a decode GEMM is limited by reading the weights: quantize them, or "
                     "raise the batch size for more tokens a second."
                   : "Only less arithmetic or a lower precision (FP8) will shorten the GEMMs.";
    case Part::Attention:
        return inquiry.isTraining()
                   ? "Attention grows with the square of the sequence's length. Try another attention "
                     "backend, or pack documents so that each attends only to itself."
                   : "Attention grows with the context. Try another attention backend, or a KV cache in FP8.";
    case Part::Moe:
        return "Check that the MoE kernels are tuned for this GPU and these shapes, or quantize the experts.";
    case Part::Graph: return inquiry.run().trace.remedy(Missing::GraphKernelsOfTop).english();
    case Part::Elementwise:
    case Part::Norm:
    case Part::Activation:
        return "These kernels mostly move memory. Fusing them, with `torch.compile` for one, saves the round trips.";
    default:
        return fill("Profile the top kernel with %1.", inquiry.run().trace.devices[inquiry.ranks().front()].gpu.isNvidia
                                                           ? "Nsight Compute"
                                                           : "ROCm Compute Profiler");
    }
}

/// Of a step of the main class, so that no other class's kernels are spread over it.
void describeTopKernels(const Inquiry& inquiry, Finding& finding) {
    const Analysis& analysis = inquiry.analysis();
    const ClassStats* main = inquiry.stepsARank() > 0 ? &analysis.classes.front() : nullptr;
    const Groups<Totals> times =
        hotspotTotals(inquiry.run(), main ? main->spans : analysis.spans, HotspotGrouping::Kernel);
    Nanos total = 0;
    for (const auto& entry : times)
        total += entry.value.total;
    Statements kernels;
    for (const auto* entry : times.largest(timeOf, 8)) {
        const Nanos time = entry->value.total;
        const Cost cost = {main ? main->aStep(time) : analysis.perWorker(double(time)), 0,
                           main ? std::optional(main->kind) : std::nullopt};
        if (kernels.size() < 3 && inquiry.run().traits.category(NameId(entry->key)) < Part::Graph &&
            thresholds::kNoticeableOneIn * time >= total)
            kernels.emplace_back("%1 (%2)",
                                 figure::Name{shortKernelName(analysis.trace().names.text(NameId(entry->key)))},
                                 cost.amount());
    }
    if (!kernels.empty())
        finding.addEvidence("The top kernels: %1.", Statement::list(kernels));
    for (const ClassStats& other : analysis.classes) {
        if (main && other.budget.total() > main->budget.total())
            finding.addEvidence("The %1s take %2 of the time; `--class %3` shows their kernels.", stepNoun(other.kind),
                                figure::shareOf(double(other.budget.total()), double(analysis.total.total())),
                                stepClassKey(other.kind));
    }
}

/// The largest roles and, where the step has a floor, what is left to win.
void describeRoles(const Model& model, bool isFirst, Finding& finding) {
    int named = 0;
    for (const RoleStats& stats : model.roles) {
        if (isProduct(stats.role) && ++named <= 2)
            finding.addEvidence("%1.", describeRole(model, stats));
    }
    const std::optional<double> floor = model.limits.floor;
    if (!floor || *floor >= model.stepTime)
        return;
    const Statement left("At the GPU's peaks %1 would take %2, so on this work at most %3 is left to win.",
                         aStepOf(model.kind), figure::Time{*floor},
                         figure::shareOf(model.stepTime - *floor, model.stepTime));
    // Only the first finding's outlook is shown.
    if (isFirst)
        finding.outlook = {"%1 %2", finding.outlook, left};
    else
        finding.evidence.push_back(left);
}

Statement outlookOf(const Budget& budget, const Findings& findings) {
    if (!findings.empty())
        return "Beyond what the other findings name, only faster kernels or less work will help.";
    for (const Part part : budget.largest([](Part one) { return !isCompute(one); })) {
        if (const figure::Share share = figure::shareOf(double(budget[part]), double(budget.total()));
            share.percent >= thresholds::kFindingPercent)
            return {"The largest other part is \"%1\", at %2, with no one thing to blame.", partTitle(part), share};
    }
    return {"No stall reaches %1%, so only faster kernels or less work will help.",
            figure::Count{thresholds::kFindingPercent}};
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
    inquiry.predictFix(finding, {Edit::scale(categoryKey(top), 0.5)});
    finding.outlook = outlookOf(budget, findings);

    Statements shares;
    for (size_t i = 0; i < std::min<size_t>(3, categories.size()); ++i)
        shares.emplace_back("%1 %2", categoryNoun(categories[i]),
                            figure::shareOf(double(budget[categories[i]]), total));
    finding.addEvidence("Compute fills %1 of the time: %2.", busy, Statement::list(shares));
    if (analysis.model)
        describeRoles(*analysis.model, findings.empty(), finding);
    describeTopKernels(inquiry, finding);
    if (const Prediction& fix = finding.fix; fix.step && inquiry.stepsARank() > 0) {
        finding.addEvidence("With %1 twice as fast, %2 would go from %3 to about %4, limited by %5.", categoryNoun(top),
                            aStepOf(fix.kind), figure::Time{fix.before}, figure::Time{*fix.step},
                            fix.limitNoun().english());
    }
    const bool isBatched = gainsFromBatching(analysis, findings);
    const KernelActivity::Limit limit = describeActivity(analysis, finding);
    if (limit == KernelActivity::Neither) {
        finding.advice << adviceOn(top, inquiry, isBatched);
    } else {
        const bool isMemory = limit == KernelActivity::Memory;
        finding.headline = {"%1 %2 is the limit.", finding.headline, isMemory ? "Memory bandwidth" : "Arithmetic"};
        finding.advice
            << (isMemory ? "Move fewer bytes for the same work: quantize, or fuse kernels."
                         : "The tensor cores are busy, so only less arithmetic or a lower precision (FP8) will help.");
    }
    if (isBatched && top == Part::Gemm && limit != KernelActivity::Arithmetic)
        inquiry.adviseForEngine(finding, "batch");
    findings.push_back(std::move(finding));
}

} // namespace nsx
