#include "core/analysis/steps/steps.h"

#include "core/analysis/steps/step_marks.h"
#include "core/analysis/steps/step_merge.h"
#include "core/analysis/steps/step_source.h"
#include "core/base/containers/search.h"

#include <set>

namespace nsx {
namespace {

/// What lies between the first step and the last on one rank, and is not analysed.
Spans skippedOn(const std::vector<Step>& steps, RankId rank) {
    std::vector<Span> analysed;
    for (const Step& step : steps) {
        for (const Step::Share& share : step.shares) {
            if (share.rank == rank && !step.isWarmup)
                analysed.push_back(share.span);
        }
    }
    const Spans spans = unionOf(std::move(analysed));
    return spans.empty() ? Spans() : difference({{spans.front().start, spans.back().end}}, spans);
}

} // namespace

size_t Steps::warmupCount() const {
    return size_t(std::count_if(list.begin(), list.end(), std::mem_fn(&Step::isWarmup)));
}

std::vector<StepClass> Steps::classes() const {
    std::set<StepClass> kinds;
    for (const Step& step : list) {
        if (!step.isWarmup)
            kinds.insert(step.kind);
    }
    return {kinds.begin(), kinds.end()};
}

size_t Steps::nearest(Nanos time) const {
    const size_t at =
        std::min(list.size() - 1, countBefore(list, [&](const Step& step) { return step.span.end <= time; }));
    return at > 0 && list[at].span.start > time ? at - 1 : at;
}

Steps completeSteps(const Run& run, const DraftedSteps& drafted) {
    Steps steps = drafted.origin;
    if (drafted.byWorker.empty())
        return steps;
    const std::vector<PlacedSteps> placed = placeSteps(run, drafted.byWorker, drafted.mayPause);
    const size_t reference = drafted.referenceWorker;
    steps.pauses = placed[reference].pauses;
    steps.list = mergeRanks(run, drafted.byWorker, placed, reference);
    markSteps(run, steps);
    steps.skipped = skippedOn(steps.list, run.workers[reference]);
    return steps;
}

} // namespace nsx
