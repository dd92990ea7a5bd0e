#include "core/analysis/steps/step_pattern.h"

#include "core/analysis/steps/step_period.h"
#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

/// How many kernels before its anchor a step begins: after the synchronization that leaves the GPU idle longest, or
/// without one at the longest gap.
size_t leadOf(const KernelSequence& sequence, const StepPeriod& period) {
    std::vector<Nanos> score(period.length);
    for (size_t i = 1; i < period.anchors.size(); ++i) {
        if (period.anchors[i] - period.anchors[i - 1] != period.length)
            continue;
        for (size_t lead = 0; lead < period.length; ++lead) {
            const size_t position = period.anchors[i] - lead;
            score[lead] += std::min(sequence.gapBefore(position), thresholds::kLongestStepGap) +
                           (sequence.hasSync(position - 1, position) ? thresholds::kLongestStepGap : 0);
        }
    }
    return size_t(std::max_element(score.begin(), score.end()) - score.begin());
}

size_t widestGap(const KernelSequence& sequence, size_t first, size_t last) {
    size_t best = first;
    for (size_t position = first; position <= last; ++position)
        best = sequence.gapBefore(position) > sequence.gapBefore(best) ? position : best;
    return best;
}

/// Where steps begin, and last where the final one ends.
std::vector<size_t> cutsOf(const KernelSequence& sequence, const StepPeriod& period) {
    const size_t lead = leadOf(sequence, period);
    std::vector<size_t> cuts;
    size_t previous = 0;
    for (const size_t anchor : period.anchors) {
        if (anchor < lead)
            continue;
        const size_t start = anchor - lead;
        const size_t usualEnd = previous + period.length;
        if (cuts.empty()) {
            cuts.push_back(start);
        } else if (start <= usualEnd + period.length / thresholds::kOddKernelsOneIn ||
                   (sequence.isInGraph(usualEnd) && sequence.isInGraph(usualEnd - 1))) {
            // Whether the odd kernels belong to this step or the last, the gap between the steps tells.
            const size_t earliest = std::max(std::min(start, usualEnd), previous + lead + 1);
            cuts.push_back(widestGap(sequence, earliest, std::min(std::max(start, usualEnd), anchor)));
        } else {
            // Other work, such as a prefill, lies between the two. It makes steps of its own.
            cuts.push_back(usualEnd);
            for (size_t position = usualEnd + 1; position <= start; ++position) {
                if (position == start || sequence.gapBefore(position) > thresholds::kPause)
                    cuts.push_back(position);
            }
        }
        previous = start;
    }
    // A last step that the capture has cut off is left out.
    if (!cuts.empty() && previous + period.length <= sequence.size() + period.length / thresholds::kLengthDriftOneIn)
        cuts.push_back(std::min(previous + period.length, sequence.size()));
    return cuts;
}

} // namespace

StepDrafts stepsFromRepetition(const Run& run, const Rank& rank) {
    const KernelSequence sequence(run, rank);
    const StepPeriod period = findStepPeriod(sequence);
    if (period.anchors.empty())
        return {};
    const std::vector<size_t> cuts = cutsOf(sequence, period);
    StepDrafts drafts;
    for (size_t i = 1; i < cuts.size(); ++i) {
        if (cuts[i] <= cuts[i - 1])
            continue;
        StepDraft& draft = drafts.emplace_back();
        for (size_t position = cuts[i - 1]; position < cuts[i]; ++position)
            draft.own(rank.ops, sequence.op(position));
        draft.label = {launchTime(run.trace, rank.ops, draft.firstOp),
                       launchTime(run.trace, rank.ops, sequence.op(cuts[i] - 1))};
    }
    return drafts;
}

} // namespace nsx
