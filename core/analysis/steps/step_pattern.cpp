#include "core/analysis/steps/step_pattern.h"

#include "core/analysis/passes/pass_cuts.h"
#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"
#include "core/base/containers/groups.h"

#include <numeric>

namespace nsx {
namespace {

NameId rangeAroundEach(const Backbone& backbone, const std::vector<PassGroup>& groups) {
    const KernelSequence& sequence = backbone.sequence();
    const Trace& trace = sequence.trace();
    const auto launch = [&](size_t beat) { return sequence.launchTime(backbone.beat(beat)); };
    Groups<std::pair<size_t, NameId>> byFamily;
    for (const PassGroup& group : groups) {
        const auto [first, last] = group.stretch;
        const size_t position = backbone.beat(first);
        RangeRef ref = trace.rangeOf(sequence.opsOf(position), sequence[position].op);
        for (; ref; ref.range = trace.threads[ref.thread].ranges.parent[ref.range]) {
            const Span span = trace.threads[ref.thread].ranges.span(ref.range);
            if ((first > 0 && span.contains(launch(first - 1))) ||
                (last < backbone.size() && span.contains(launch(last))))
                break;
            if (!span.contains(launch(last - 1)))
                continue;
            auto& [count, name] = byFamily[sequence.traits().family(trace.nameOf(ref))];
            ++count;
            name = trace.nameOf(ref);
        }
    }
    // Of equals, the outermost.
    std::pair<size_t, NameId> best;
    for (const auto& entry : byFamily)
        best = entry.value.first >= best.first && entry.value.first <= groups.size() ? entry.value : best;
    return 2 * best.first > groups.size() ? best.second : kNoName;
}

Nanos kernelTime(const KernelSequence& sequence, size_t first, size_t last) {
    Nanos time = 0;
    for (size_t position = first; position < last; ++position)
        time += sequence.span(position).length();
    return time;
}

/// Short kernels, one after another and with nothing in between, are no loop of steps.
bool isMereStream(const KernelSequence& sequence, size_t passes) {
    if (2 * passes <= sequence.size())
        return false;
    size_t ends = 0;
    for (size_t position = 0; position < sequence.size(); ++position) {
        const bool isLong = sequence.span(position).length() >= thresholds::kDispatchTime;
        ends += isLong || sequence[position].followsSync || sequence[position].startsReplay ? 1 : 0;
    }
    return 2 * ends < passes;
}

} // namespace

InferredSteps stepsFromRepetition(const Run& run, const std::vector<RankId>& ranks) {
    KernelSequence sequence(run.trace, run.traits, ranks);
    sequence.markSyncs();
    const Backbone backbone(sequence);
    const Passes passes = findPasses(backbone);
    if (!passes.isSure && isMereStream(sequence, passes.list.size()))
        return {};
    const std::vector<PassGroup> groups = groupPasses(backbone, passes.list);
    const std::vector<PassKernels> cuts = cutPasses(backbone, groups);
    std::vector<double> times;
    times.reserve(cuts.size());
    for (const PassKernels& cut : cuts)
        times.push_back(double(kernelTime(sequence, cut.first, cut.last)));
    const double inSteps = std::accumulate(times.begin(), times.end(), 0.0);
    // A guess that leaves out most of the work would give a verdict on the rest.
    if (cuts.empty() || (!passes.isSure && 2 * inSteps < double(kernelTime(sequence, 0, sequence.size()))))
        return {};

    InferredSteps steps = {std::vector<StepDrafts>(ranks.size()), cuts.size(), passes.isSure,
                           rangeAroundEach(backbone, groups)};
    const double heavy = thresholds::kPrefillFactor * medianOf(times);
    // The first step is told by the one after it.
    const auto opensRequest = [&](size_t i) {
        const size_t later = std::max<size_t>(i, 1);
        return later < cuts.size() && times[i] > heavy && times[i > 0 ? i - 1 : 1] <= heavy &&
               backbone.gapHolds(groups[later].stretch.first, Hint::Sampling);
    };
    for (size_t i = 0; i < cuts.size(); ++i) {
        const Span label = {sequence.launchTime(cuts[i].first), sequence.launchTime(cuts[i].last - 1)};
        std::vector<StepDraft> drafts(ranks.size(), {.label = {label.start, std::max(label.start, label.end) + 1},
                                                     .ordinal = i,
                                                     .opensRequest = opensRequest(i),
                                                     .opensPhase = cuts[i].opensPhase,
                                                     .followsBreak = cuts[i].opensPhase});
        for (size_t position = cuts[i].first; position < cuts[i].last; ++position)
            drafts[sequence[position].rank].own(sequence.opsOf(position), sequence[position].op);
        for (size_t rank = 0; rank < drafts.size(); ++rank) {
            const auto place = std::find(ranks.begin(), ranks.end(), sequence.ranks()[rank]) - ranks.begin();
            if (drafts[rank].kernels > 0)
                steps.byRank[size_t(place)].push_back(drafts[rank]);
        }
    }
    return steps;
}

} // namespace nsx
