#include "core/analysis/steps/step_clock.h"

#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

/// Whether ranges that belong to the gap, such as `gc`, fill most of it. One that spans many steps does not belong to
/// it.
bool isLabelledWork(const Run& run, RankId rank, Span gap) {
    std::vector<Span> covered;
    Groups<std::optional<bool>> meansWaiting;
    for (const ThreadId thread : run.trace.processes[run.trace.devices[rank].process].threads) {
        const Ranges& ranges = run.trace.threads[thread].ranges;
        ranges.forEachIn({{gap.start - gap.length(), gap.end}}, [&](EventId range) {
            if (2 * ranges.span(range).overlap(gap) <= ranges.duration(range))
                return;
            const FamilyId family = run.traits.family(ranges.name[range]);
            std::optional<bool>& isWaiting = meansWaiting[family];
            if (!isWaiting)
                isWaiting = Engines::builtIn().meansWaiting(run.traits.families().text(family));
            if (!*isWaiting)
                covered.push_back(ranges.span(range).clippedTo(gap));
        });
    }
    return 2 * totalLength(unionOf(covered)) > gap.length();
}

bool hadNothingToDo(const Run& run, RankId rank, Span gap) {
    // While others sit in a collective, a silent rank is late rather than at rest.
    const auto isCommunicating = [&](RankId other) { return 2 * run.ledger(other).budget(gap).comm() > gap.length(); };
    return 2 * run.ledger(rank).budget(gap).idle() > gap.length() && !isLabelledWork(run, rank, gap) &&
           std::none_of(run.workers.begin(), run.workers.end(), isCommunicating);
}

/// With its label, unless the GPU was then still busy with earlier work.
Nanos ownStart(const Operations& ops, const StepDraft& draft) {
    const Nanos earlierWorkEnd = draft.firstOp > 0 ? ops.end[draft.firstOp - 1] : INT64_MIN;
    return std::min(ops.start[draft.firstOp], std::max(draft.label.start, earlierWorkEnd));
}

} // namespace

std::vector<Span> placeSteps(const Run& run, RankId rank, const StepDrafts& drafts) {
    const Operations& ops = run.trace.devices[rank].ops;
    std::vector<Span> spans;
    std::vector<size_t> afterLongGaps;
    for (size_t i = 0; i < drafts.size(); ++i) {
        const Nanos start = i == 0 ? ownStart(ops, drafts[i]) : spans.back().end;
        spans.push_back({start, std::max(start, drafts[i].lastKernelEnd)});
        if (i == 0)
            continue;
        const Span gap = {std::max(start, drafts[i - 1].label.end),
                          std::min(drafts[i].label.start, ops.start[drafts[i].firstOp])};
        const bool isPrefill = drafts[i].work.kind == StepClass::Prefill;
        if (gap.length() <= (isPrefill ? thresholds::kPauseBeforePrefill : thresholds::kPause) ||
            !hadNothingToDo(run, rank, gap))
            continue;
        if (isPrefill)
            spans.back().start = ownStart(ops, drafts[i]);
        else
            afterLongGaps.push_back(i);
    }
    if (thresholds::kPausedStepsOneIn * afterLongGaps.size() <= drafts.size()) {
        for (const size_t i : afterLongGaps)
            spans[i].start = ownStart(ops, drafts[i]);
    }
    return spans;
}

} // namespace nsx
