#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/findings/rules/rules.h"

#include <numeric>

namespace nsx {
namespace {

/// The groups of two or more ranks that sends or peer copies join, directly or not.
std::vector<std::vector<RankId>> findPipelines(const Inquiry& inquiry) {
    const Run& run = inquiry.run();
    std::vector<RankId> joinedTo(run.trace.rankCount);
    std::iota(joinedTo.begin(), joinedTo.end(), RankId());
    const auto rootOf = [&](RankId rank) {
        while (joinedTo[rank] != rank)
            rank = joinedTo[rank] = joinedTo[joinedTo[rank]];
        return rank;
    };
    const auto join = [&](RankId a, RankId b) { joinedTo[rootOf(a)] = rootOf(b); };
    Groups<std::vector<RankId>> byProcess;
    for (const RankId rank : inquiry.ranks())
        byProcess[run.trace.devices[rank].process].push_back(rank);
    for (const RankId index : inquiry.ranks()) {
        for (const CommCall& call : run.collectives.calls[index].list) {
            if (const Collective* collective = run.collectives.of(call); collective && call.kind == CommOp::SendRecv)
                join(index, collective->lastRank);
        }
        // A model spread over the GPUs of one process hands its activations on by peer copies.
        const Rank& rank = run.trace.devices[index];
        if (std::none_of(rank.transfers.begin(), rank.transfers.end(),
                         [](const Transfer& t) { return t.kind == CopyKind::PtoP; }))
            continue;
        for (const RankId other : byProcess[rank.process])
            join(index, other);
    }
    Groups<std::vector<RankId>> byRoot;
    for (const RankId rank : inquiry.ranks())
        byRoot[rootOf(rank)].push_back(rank);
    std::vector<std::vector<RankId>> pipelines;
    for (auto& entry : byRoot) {
        if (entry.value.size() > 1)
            pipelines.push_back(std::move(entry.value));
    }
    return pipelines;
}

/// The stretches in which the rank works, with the short gaps between its kernels closed.
Spans turnsOf(const Inquiry& inquiry, RankId rank) {
    Spans turns;
    for (const Span span : inquiry.run().ledger(rank).spansOf({inquiry.analysis().bounds}, isCompute)) {
        if (!turns.empty() && span.start - turns.back().end < thresholds::kGapWithinTurn)
            turns.back().end = span.end;
        else
            turns.push_back(span);
    }
    return turns;
}

struct Activity {
    Spans any;     ///< Some stage works.
    Spans several; ///< More than one does.
};

Activity activityOf(const std::vector<Spans>& turnsByStage) {
    std::vector<Span> turns;
    for (const Spans& own : turnsByStage)
        turns.insert(turns.end(), own.begin(), own.end());
    std::sort(turns.begin(), turns.end(), [](Span a, Span b) { return a.start < b.start; });
    Activity activity;
    for (const Span turn : turns) {
        if (!activity.any.empty())
            appendSpan(activity.several, turn.clippedTo(activity.any.back()));
        appendSpan(activity.any, turn);
    }
    return activity;
}

/// Closes the shortest gaps, which are hand-overs between stages, until at most `most` spans are left.
Spans coarsened(const Spans& spans, size_t most) {
    if (spans.size() <= most)
        return spans;
    std::vector<Nanos> gaps;
    for (size_t i = 1; i < spans.size(); ++i)
        gaps.push_back(spans[i].start - spans[i - 1].end);
    const auto longestClosed = gaps.end() - ptrdiff_t(most);
    std::nth_element(gaps.begin(), longestClosed, gaps.end());
    Spans coarse = {spans.front()};
    for (const Span span : spans)
        appendSpan(coarse, span.start - coarse.back().end <= *longestClosed ? Span{coarse.back().end, span.end} : span);
    return coarse;
}

} // namespace

void findPipelineBubble(Inquiry& inquiry, Findings& findings) {
    const Run& run = inquiry.run();
    Loss loss = inquiry.emptyLoss();
    std::vector<Spans> bubbles(run.trace.rankCount);
    int64_t stages = 0;
    double own = 0;
    double together = 0;
    for (const std::vector<RankId>& pipeline : findPipelines(inquiry)) {
        stages = std::max(stages, int64_t(pipeline.size()));
        std::vector<Spans> turns;
        size_t turnCount = 0;
        for (const RankId rank : pipeline)
            turnCount += turns.emplace_back(turnsOf(inquiry, rank)).size();
        const Activity activity = activityOf(turns);
        // Each stage looks at all the turns, so their number must not grow with the stages'.
        constexpr size_t kMostStagesToldApart = 8;
        const Spans working = coarsened(activity.any, 1 + kMostStagesToldApart * turnCount / pipeline.size());
        for (size_t stage = 0; stage < pipeline.size(); ++stage) {
            const RankId rank = pipeline[stage];
            own += double(totalLength(turns[stage]));
            together += double(totalLength(intersection(turns[stage], activity.several)));
            bubbles[rank] =
                run.ledger(rank).spansOf(intersection(inquiry.spans(rank), difference(working, turns[stage])),
                                         [](Part part) { return part == Part::CommWait || isIdle(part); });
            for (const Span span : bubbles[rank])
                inquiry.charge(loss, rank, span);
        }
    }
    if (!inquiry.matters(loss.total) || together > thresholds::kConcurrentShare * own)
        return;

    Finding finding = inquiry.open("pipeline_bubble", loss);
    finding.title = "The pipeline's stages take turns";
    finding.headline = {"Pipeline bubble: each GPU stands still for %1, while another stage works.",
                        finding.cost.phrase()};
    finding.outlook = {"Keeping all stages busy would, for the same work, take %1.", finding.cost.improvement()};
    finding.addEvidence("%1 pass their results on, and %2 of their work overlaps another's.",
                        figure::Count{stages, "stage"}, figure::shareOf(together, own));
    finding.addEvidence("No rank is late and the link is not the cause: a stage has nothing to do until the one before "
                        "it has finished.");
    finding.advice << fill("Keep at least %1 micro-batches in flight. For the latency of one batch, tensor parallelism "
                           "uses all GPUs at once.",
                           formatCount(stages));
    finding.causes = {Part::CommWait};
    findings.push_back(std::move(finding));
    inquiry.claim(bubbles);
}

} // namespace nsx
