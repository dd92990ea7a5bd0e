#include "core/timeline/overview.h"

#include "core/analysis/stats/statistics.h"

namespace nsx {
namespace {

Overview overviewOfTime(const Analysis& analysis) {
    constexpr Nanos kSlices = 200;
    const Run& run = *analysis.run;
    const Span all = run.trace.gpuExtent;
    Overview overview = {.scale = std::max(1.0, double(all.length()) / kSlices)};
    for (Nanos i = 0; i < kSlices && !run.workers.empty(); ++i) {
        const Span slice = all.slice(i, kSlices);
        Budget budget;
        for (const RankId rank : run.workers)
            budget += run.ledger(rank).budget(slice);
        overview.bars.push_back({.span = slice,
                                 .bands = bandsOf(budget, analysis.perWorker(1)),
                                 .height = double(slice.length()),
                                 .isAnalysed = slice.overlaps(analysis.bounds)});
    }
    return overview;
}

} // namespace

Overview overviewOf(const Analysis& analysis) {
    const std::vector<Step>& steps = analysis.run->steps.list;
    if (steps.size() < 3)
        return overviewOfTime(analysis);
    Overview overview = {.isOfSteps = true};
    for (const Step& step : steps)
        overview.bars.push_back({step.span, bandsOf(step.budget, step.mean(1)), step.duration(), step.kind, false,
                                 step.isWarmup, step.isOutlier});
    std::vector<double> heights;
    for (const size_t i : analysis.steps) {
        overview.bars[i].isAnalysed = true;
        heights.push_back(steps[i].duration());
    }
    if (heights.empty())
        heights.push_back(steps.back().duration());
    overview.scale = std::max(1.0, std::min(*std::max_element(heights.begin(), heights.end()), 3 * medianOf(heights)));
    return overview;
}

} // namespace nsx
