#include "core/import/pytorch/pytorch_source.h"

#include "core/trace/trace.h"

namespace nsx {
namespace {

Message adviceOn(Missing missing) {
    switch (missing) {
    case Missing::AnyCuda:
    case Missing::Kernels:
        return Message::tr("Give `torch.profiler.profile` `ProfilerActivity.CUDA` among its `activities`, in the "
                           "process that runs the model. A `schedule` records only its `active` steps.");
    case Missing::KernelsAfterCalls:
    case Missing::KernelsOfProcess:
        return Message::tr("Give `torch.profiler.profile` `ProfilerActivity.CUDA` among its `activities`, call "
                           "`torch.cuda.synchronize()` before it ends, and run no other profiler beside it.");
    case Missing::KernelsOfLaunches:
        return Message::tr("Unless the file is damaged, `torch.profiler` stopped recording the GPU as its buffers were "
                           "full: record fewer steps, with `schedule(active=...)`.");
    case Missing::CudaEvents:
    case Missing::Launches:
    case Missing::LaunchesAfterGaps: return Message::tr("`torch.profiler` records them with `ProfilerActivity.CUDA`.");
    case Missing::Ranges:
    case Missing::RangesAroundLaunches:
        return Message::tr("Add some with `torch.profiler.record_function`, and keep `ProfilerActivity.CPU` among the "
                           "`activities`.");
    case Missing::RangesAroundSteps:
        return Message::tr("Put `torch.profiler.record_function(\"step\")` around each, or give the profiler a "
                           "`schedule` and call its `step()`.");
    case Missing::RangesAroundHostWork:
        return Message::tr("Put `torch.profiler.record_function` around the host code in and between steps, to see "
                           "which part it is.");
    case Missing::Stacks:
    case Missing::PythonStacks:
        return Message::tr("Give `torch.profiler.profile` `with_stack=True` to have Python's functions named.");
    case Missing::Operators:
        return Message::tr("`torch.profiler` records them with `ProfilerActivity.CPU`, and their sizes with "
                           "`record_shapes=True`.");
    case Missing::Allocations: return Message::tr("Give `torch.profiler.profile` `profile_memory=True`.");
    case Missing::MessageSizes:
        return Message::tr("Give `torch.profiler.profile` `record_shapes=True`. PyTorch has recorded the groups since "
                           "2024.");
    case Missing::OtherRanks: return Message::tr("Profile on every rank, and open their folder.");
    case Missing::UndisturbedRun:
        return Message::tr("Give `torch.profiler.profile` a `schedule` with a `warmup` step, and fewer `active` ones.");
    case Missing::GraphKernels:
    case Missing::GraphKernelsOfOneRun:
    case Missing::GraphKernelsOfTop: return Message::tr("`torch.profiler` always records a graph's kernels.");
    case Missing::LibraryCalls:
    case Missing::OsCalls:
    case Missing::GpuMetrics:
    case Missing::MetricsOfShortKernels: return Message::tr("`torch.profiler` cannot record them.");
    case Missing::MoreSamples:
    case Missing::GilUse:
    case Missing::NvlinkUse:
    case Missing::Settings: return {};
    }
    return {};
}

class PytorchSource : public Source {
    const char* profiler() const override { return "PyTorch Profiler"; }
    const char* versionTitle() const override { return QT_TRANSLATE_NOOP("nsx", "Platform"); }
    const char* rangeWord() const override { return "record_function"; }
    Message remedy(Missing missing) const override { return adviceOn(missing); }

    /// By tests/bench/profiler_cost.py. The cost is mostly for each operator and frame, and so grows with the host's
    /// own time. Without operators it is CUPTI's alone, as under Nsight Systems.
    TracingCost tracingCost(const Trace& trace) const override {
        constexpr Nanos kFrameCost = 800;
        if (!trace.hasOperatorLists)
            return {kCuptiCost.ofLaunch, kCuptiCost.largestShare, kFrameCost};
        const QStringList& settings = trace.files.front().settings;
        const double share =
            0.40 + (settings.contains("record_shapes") ? 0.055 : 0) + (settings.contains("with_stack") ? 0.10 : 0);
        return {.largestShare = share, .ofFrame = kFrameCost};
    }

    std::optional<KernelShape> kernelShape(const Trace& trace, const Rank& rank, EventId op) const override {
        const std::vector<KernelShape>& shapes = trace.files[trace.fileOf(rank)].kernelShapes;
        return rank.ops.detail[op] < shapes.size() ? std::optional(shapes[rank.ops.detail[op]]) : std::nullopt;
    }
};

} // namespace

const Source& pytorchSource() {
    static const PytorchSource source;
    return source;
}

} // namespace nsx
