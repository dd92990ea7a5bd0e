#pragma once

#include "core/base/message.h"
#include "core/trace/events.h"

#include <array>
#include <optional>

namespace nsx {

struct Rank;
struct Trace;

/// What a capture can lack. Whoever notices says so, and leaves the remedy to the Source.
enum class Missing {
    AnyCuda,           ///< There are no kernels, and no calls either.
    KernelsAfterCalls, ///< There are calls, but no kernels at all.
    KernelsOfProcess,  ///< One process launched work, and none of it was recorded.
    KernelsOfLaunches, ///< Some launches have no kernel.
    Kernels,
    CudaEvents, ///< Calls, copies or streams.
    Launches,
    LaunchesAfterGaps,    ///< Those that would explain idle time.
    GraphKernels,         ///< Graphs were traced as a whole.
    GraphKernelsOfOneRun, ///< Likewise, in one of two runs that are compared.
    GraphKernelsOfTop,    ///< Likewise, where graphs are most of the compute.
    Ranges,
    RangesAroundLaunches,
    RangesAroundSteps,
    RangesAroundHostWork,
    Stacks,      ///< Of the host, in any language.
    MoreSamples, ///< Too few fall where they are needed.
    PythonStacks,
    GilUse,
    Operators,
    LibraryCalls,
    OsCalls,
    Allocations,
    GpuMetrics,
    MetricsOfShortKernels,
    NvlinkUse,
    MessageSizes,
    OtherRanks,
    Settings,       ///< Of the run: its model, versions and job.
    UndisturbedRun, ///< The profiler's own work stalls the program.
};

/// How a kernel was launched. It is rarely looked at, so it is in no column.
struct KernelShape {
    std::array<int64_t, 3> grid{};
    std::array<int64_t, 3> block{};
    int64_t registers = 0;
    double sharedBytes = 0;
};

/// What tracing adds to the host's time.
struct TracingCost {
    /// For one kernel, with all the code that leads to its launch. Nothing where the share is the surer figure.
    std::optional<Nanos> ofLaunch;
    double largestShare = 0; ///< Of that time. Most is in calls that a framework makes and a lean engine does not.
    Nanos ofFrame = 0;       ///< For one of Thread::frames.
};
/// Launch-bound steps of PyTorch on an H100 lost 8 to 12 µs a kernel, which was 22 to 37% of their time.
constexpr TracingCost kCuptiCost = {9'500, 0.37};

/// The profiler that a trace came from. Code above `import` asks it, and so names no profiler's tables or flags.
/// It has no state, and any thread may use it.
class Source {
public:
    virtual ~Source() = default;

    virtual const char* profiler() const = 0;
    /// The title of SourceFile::exporterVersion. In English; the window translates it.
    virtual const char* versionTitle() const = 0;
    /// What its users label their code with, as in "NVTX ranges".
    virtual const char* rangeWord() const = 0;
    /// How to capture it next time, as prose that follows the statement of the lack. Empty where that cannot be done,
    /// and the lack is not worth a word.
    virtual Message remedy(Missing missing) const = 0;
    virtual TracingCost tracingCost(const Trace& trace) const = 0;
    /// It may read the file. Nothing where that lacks the shape, or has gone or changed since it was loaded.
    virtual std::optional<KernelShape> kernelShape(const Trace& trace, const Rank& rank, EventId op) const = 0;
};

} // namespace nsx
