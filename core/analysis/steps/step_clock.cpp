#include "core/analysis/steps/step_clock.h"

#include "core/analysis/host_code/busy_gaps.h"
#include "core/analysis/thresholds.h"
#include "core/base/containers/search.h"
#include "core/base/parallel.h"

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
        // An idle worker waits for its next request in a collective on the host, so only ATen's operators are work.
        const NestedEvents& operators = run.trace.threads[thread].operators;
        operators.forEachIn({gap}, [&](EventId call) {
            if (run.trace.names[operators.name[call]].starts_with("aten::"))
                covered.push_back(operators.span(call).clippedTo(gap));
        });
    }
    return 2 * totalLength(unionOf(covered)) > gap.length();
}

/// What all the ranks are doing, in the stretches that are long enough to be pauses. Worked out once, so that a gap
/// costs the same however many ranks there are.
struct Company {
    Spans inBarrier;    ///< Some rank sits in a collective that needs all.
    Spans listening;    ///< Some rank sits in a broadcast or a receive.
    Spans noneComputes; ///< Only known where some listen.

    explicit Company(const Run& run) {
        constexpr Nanos kShortest = thresholds::kPauseBeforePrefill / 2;
        std::vector<Span> barriers;
        std::vector<Span> others;
        for (const RankId rank : run.workers) {
            for (const CommCall& call : run.collectives.calls[rank].list) {
                if (const Span span = run.trace.devices[rank].ops.workSpan(call.op); span.length() >= kShortest)
                    (isRooted(call.kind) || call.kind == CommOp::SendRecv ? others : barriers).push_back(span);
            }
        }
        inBarrier = unionOf(std::move(barriers));
        listening = unionOf(std::move(others));
        noneComputes = listening;
        for (const RankId rank : run.workers) {
            noneComputes = run.ledger(rank).spansOf(noneComputes, [](Part part) { return !isCompute(part); });
            std::erase_if(noneComputes, [](Span span) { return span.length() < kShortest; });
        }
    }

    /// While others sit in an all-reduce, a silent rank is late rather than at rest. Workers that listen for the next
    /// batch are at rest too, unless they are stages that wait for a busy one.
    bool isAtRest(Span gap) const {
        const auto fills = [gap](const Spans& spans) { return 2 * overlapWith(spans, gap) > gap.length(); };
        return !fills(inBarrier) && (!fills(listening) || fills(noneComputes));
    }
};

bool hadNothingToDo(const Run& run, const Company& company, RankId rank, Span gap) {
    const Budget budget = run.ledger(rank).budget(gap);
    return 2 * (budget.idle() - budget[Part::Load] - budget[Part::Profiler]) > gap.length() && company.isAtRest(gap) &&
           !isLabelledWork(run, rank, gap) && !isSeenAtWork(run, rank, gap);
}

/// With its label, unless the GPU was then still busy with earlier work.
Nanos ownStart(const Operations& ops, const StepDraft& draft) {
    const Nanos earlierWorkEnd = draft.firstOp > 0 ? ops.end[draft.firstOp - 1] : INT64_MIN;
    return std::min(ops.start[draft.firstOp], std::max(draft.label.start, earlierWorkEnd));
}

PlacedSteps placeOnRank(const Run& run, const std::optional<Company>& company, RankId rank, const StepDrafts& drafts) {
    const Operations& ops = run.trace.devices[rank].ops;
    std::vector<Span> spans;
    std::vector<size_t> afterPauses;
    std::vector<size_t> afterLongGaps;
    for (size_t i = 0; i < drafts.size(); ++i) {
        const StepDraft& draft = drafts[i];
        const Nanos previousEnd = i == 0 ? kAllTime.start : spans.back().end;
        const Nanos start = i == 0 || draft.followsBreak ? std::max(previousEnd, ownStart(ops, draft)) : previousEnd;
        spans.push_back({start, std::max(start, draft.lastKernelEnd)});
        if (i == 0 || draft.followsBreak || !company)
            continue;
        const Span gap = {std::max(start, drafts[i - 1].label.end),
                          std::min(draft.label.start, ops.start[draft.firstOp])};
        const bool isPrefill = draft.work.kind == StepClass::Prefill || draft.opensRequest;
        if (gap.length() > (isPrefill ? thresholds::kPauseBeforePrefill : thresholds::kPause) &&
            hadNothingToDo(run, *company, rank, gap))
            (isPrefill ? afterPauses : afterLongGaps).push_back(i);
    }
    if (thresholds::kPausedStepsOneIn * afterLongGaps.size() <= drafts.size())
        afterPauses.insert(afterPauses.end(), afterLongGaps.begin(), afterLongGaps.end());
    std::vector<Span> pauses;
    for (const size_t i : afterPauses) {
        spans[i].start = ownStart(ops, drafts[i]);
        pauses.push_back({spans[i - 1].end, spans[i].start});
    }
    return {std::move(spans), unionOf(std::move(pauses))};
}

/// A worker that spins in a broadcast has no gap of its own. The driver's pause is cut out of its step, at the end of
/// the step that it is nearer to.
void sharePauses(const Ledger& ledger, const Spans& pauses, PlacedSteps& steps) {
    for (const Span pause : pauses) {
        const size_t at = countBefore(steps.spans, [&](Span span) { return span.end <= pause.middle(); });
        if (at == steps.spans.size() || !steps.spans[at].contains(pause.middle()) ||
            2 * ledger.budget(pause).comm() < pause.length())
            continue;
        Span& step = steps.spans[at];
        const Span cut = pause.clippedTo(step);
        if (ledger.budget(Span{step.start, cut.start}).compute() <= ledger.budget(Span{cut.end, step.end}).compute())
            steps.pauses.push_back({std::exchange(step.start, cut.end), cut.end});
        else
            steps.pauses.push_back({cut.start, std::exchange(step.end, cut.start)});
    }
    steps.pauses = unionOf(std::move(steps.pauses));
}

} // namespace

std::vector<PlacedSteps> placeSteps(const Run& run, const std::vector<StepDrafts>& drafts, bool mayPause) {
    const std::optional<Company> company = mayPause ? std::optional(Company(run)) : std::nullopt;
    std::vector<PlacedSteps> placed =
        parallelMap(drafts.size(), [&](size_t i) { return placeOnRank(run, company, run.workers[i], drafts[i]); });
    if (!company || company->noneComputes.empty())
        return placed;
    std::vector<Span> all;
    for (const PlacedSteps& steps : placed)
        all.insert(all.end(), steps.pauses.begin(), steps.pauses.end());
    const Spans pauses = unionOf(std::move(all));
    for (size_t i = 0; i < placed.size(); ++i)
        sharePauses(run.ledger(run.workers[i]), pauses, placed[i]);
    return placed;
}

} // namespace nsx
