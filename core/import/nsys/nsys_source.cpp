#include "core/import/nsys/nsys_source.h"

#include "core/base/error.h"
#include "core/import/nsys/gpu_reader.h"

namespace nsx {
namespace {

Message remedyFor(Missing missing) {
    switch (missing) {
    case Missing::AnyCuda:
        return Message::tr("Capture with `--trace=cuda,nvtx`, and with `--trace-fork-before-exec=true` where workers "
                           "are forked, as in vLLM.");
    case Missing::KernelsAfterCalls:
        return Message::tr("Either none ran while it recorded, or the process was killed before they were saved: end "
                           "it cleanly, or with `--duration`.");
    case Missing::KernelsOfProcess:
        return Message::tr("A process that is killed loses them: end it cleanly, or set `--cuda-flush-interval`.");
    case Missing::KernelsOfLaunches:
        return Message::tr("The profiler lost their records: capture a shorter time, or set `--cuda-flush-interval`.");
    case Missing::Kernels: return Message::tr("Capture with `--trace=cuda --cuda-graph-trace=node`.");
    case Missing::CudaEvents: return Message::tr("They are captured with `--trace=cuda`.");
    case Missing::Launches: return Message::tr("Launches are captured with `--trace=cuda`.");
    case Missing::LaunchesAfterGaps:
        return Message::tr("Launches need `--trace=cuda`, and the export's table of CUDA calls.");
    case Missing::GraphKernels: return Message::tr("Capture with `--cuda-graph-trace=node`.");
    case Missing::GraphKernelsOfOneRun: return Message::tr("Capture both with `--cuda-graph-trace=node`.");
    case Missing::GraphKernelsOfTop:
        return Message::tr("Capture with `--cuda-graph-trace=node` to see which kernels the graphs spend it in.");
    case Missing::Ranges: return Message::tr("Add some, and capture with `--trace=cuda,nvtx`.");
    case Missing::RangesAroundLaunches: return Message::tr("Add ranges, and capture with `--trace=cuda,nvtx`.");
    case Missing::RangesAroundSteps: return Message::tr("Put an NVTX range with `step` in its name around each.");
    case Missing::RangesAroundHostWork:
        return Message::tr("Put NVTX ranges around the host code in and between steps, and capture with "
                           "`--trace=cuda,nvtx,osrt`, to see which part it is.");
    case Missing::Stacks:
    case Missing::PythonStacks:
        return Message::tr("Capture with `--python-sampling=true`, and export with `--include-json true`, to have "
                           "Python's functions named.");
    case Missing::MoreSamples:
        return Message::tr("Capture more steps, or raise `--python-sampling-frequency` or `--sampling-frequency`.");
    case Missing::GilUse: return Message::tr("Capture with `--trace=cuda,nvtx,python-gil` to be sure.");
    case Missing::Operators:
        return Message::tr(
            "For PyTorch's, capture with `--pytorch=autograd-shapes-nvtx` or `--pytorch=functions-trace`.");
    case Missing::LibraryCalls: return Message::tr("Capture with `--trace=cuda,cublas,cudnn`.");
    case Missing::OsCalls: return Message::tr("Capture with `--trace=cuda,osrt`.");
    case Missing::Allocations: return Message::tr("Capture with `--cuda-memory-usage=true`.");
    case Missing::GpuMetrics: return Message::tr("Capture with `--gpu-metrics-devices=all`.");
    case Missing::MetricsOfShortKernels: return Message::tr("`--gpu-metrics-frequency` shortens the period.");
    case Missing::NvlinkUse: return Message::tr("Capture with `--gpu-metrics-devices=all`, on GPUs that have NVLink.");
    case Missing::MessageSizes: return Message::tr("Export again with `nsys export --include-json true`.");
    case Missing::OtherRanks:
        return Message::tr("Open all ranks' exports together, or capture the whole process tree.");
    case Missing::Settings:
        return Message::tr("`nsys-llm-capture` also records the model, the versions, the host and the job.");
    case Missing::UndisturbedRun:
        return Message::tr("Capture a shorter time, after start-up, and trace less: no `--cuda-flush-interval`, no "
                           "`--cudabacktrace`, no `--python-sampling`, and `--cuda-graph-trace=graph`.");
    }
    return {};
}

std::optional<KernelShape> fetchKernelShape(const Trace& trace, const Rank& rank, EventId op) {
    enum { Start, End, GridX, GridY, GridZ, BlockX, BlockY, BlockZ, Registers, StaticShared, DynamicShared };
    const Fields fields = {"start",
                           "end",
                           "gridX",
                           "gridY",
                           "gridZ",
                           "blockX",
                           "blockY",
                           "blockZ",
                           "registersPerThread",
                           "staticSharedMemory",
                           "dynamicSharedMemory"};
    const SourceFile& file = trace.files[trace.fileOf(rank)];
    std::optional<KernelShape> shape;
    const auto read = [&](const RowBatch& batch) {
        if (batch.size() == 0 || !batch[0].has(GridX))
            return;
        const RowView row = batch[0];
        if (uint64_t(row[End]) - uint64_t(row[Start]) != uint64_t(rank.ops.duration(op)))
            return;
        shape = {{row[GridX], row.valueOr(GridY, 1), row.valueOr(GridZ, 1)},
                 {row.valueOr(BlockX, 1), row.valueOr(BlockY, 1), row.valueOr(BlockZ, 1)},
                 row.valueOr(Registers, 0),
                 double(row.valueOr(StaticShared, 0)) + double(row.valueOr(DynamicShared, 0))};
    };
    try {
        SqlConnection connection(file.readPath, file.path);
        if (const char* name = kernelTableAmong(connection.tables().value_or(std::vector<TableSchema>()))) {
            TableSchema table = {name};
            connection.describe(table);
            connection.scan(table, fields, read, rank.ops.detail[op]);
        }
    } catch (const Error&) {
        return std::nullopt;
    }
    return shape;
}

class NsysSource : public Source {
    const char* profiler() const override { return "Nsight Systems"; }
    const char* versionTitle() const override { return QT_TRANSLATE_NOOP("nsx", "Exported by Nsight Systems"); }
    const char* rangeWord() const override { return "NVTX"; }
    TracingCost tracingCost(const Trace&) const override { return kCuptiCost; }
    Message remedy(Missing missing) const override { return remedyFor(missing); }
    std::optional<KernelShape> kernelShape(const Trace& trace, const Rank& rank, EventId op) const override {
        return fetchKernelShape(trace, rank, op);
    }
};

} // namespace

const Source& nsysSource() {
    static const NsysSource source;
    return source;
}

} // namespace nsx
