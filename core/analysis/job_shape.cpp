#include "core/analysis/job_shape.h"

#include <set>

namespace nsx {

std::optional<Index> tensorParallelSize(const Analysis& analysis) {
    return analysis.model && analysis.model->hasRoles ? sharingRanks(*analysis.run, analysis.model->example)
                                                      : std::nullopt;
}

JobShape jobShapeOf(const Analysis& analysis) {
    const Run& run = *analysis.run;
    const Trace& trace = run.trace;
    const auto workers = Index(run.workers.size());
    const bool communicates = !analysis.comm.bySize.empty();
    const bool knowsSize = std::any_of(trace.processes.begin(), trace.processes.end(),
                                       [](const Process& process) { return !process.memberships.empty(); });
    if (workers == 0 || (workers == 1 && communicates && !knowsSize))
        return {};
    const Index gpus = trace.jobSize() > trace.rankCount ? trace.jobSize() : workers;
    const std::optional<Index> tensor = tensorParallelSize(analysis);
    if (gpus == tensor.value_or(1))
        return {gpus, 1};
    // The ranks that are missing may be other stages as well as other copies.
    if (gpus > workers)
        return {gpus};
    if (tensor && analysis.model)
        return {gpus, std::max<Index>(1, gpus / (*tensor * analysis.model->stages))};
    // Without layers to go by: ranks that serve together split one model, and those that train may do either.
    return {gpus, communicates && !run.traits.isTraining() ? std::optional<Index>(1) : std::nullopt};
}

std::optional<double> tokensASecondAGpu(const Analysis& analysis, const ClassStats* steps) {
    const std::optional<double> tokens = steps && steps->mean > 0 ? tokensOf(*analysis.run, *steps) : std::nullopt;
    return tokens ? jobShapeOf(analysis).forAGpu(*tokens * kSecond / steps->mean) : std::nullopt;
}

size_t physicalGpuCount(const Run& run) {
    std::set<std::pair<QString, int>> gpus;
    for (const RankId rank : run.workers)
        gpus.insert(run.trace.gpuIdentity(run.trace.devices[rank]));
    return gpus.size();
}

} // namespace nsx
