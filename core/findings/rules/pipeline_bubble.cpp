#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/findings/rules/rules.h"

#include <numeric>

namespace nsx {
namespace {

/// By rank, the lowest rank that it is joined to by sends or peer copies, directly or not.
std::vector<RankId> findPipelines(const Inquiry& inquiry) {
    const Run& run = inquiry.run();
    std::vector<RankId> pipeline(run.trace.rankCount);
    std::iota(pipeline.begin(), pipeline.end(), RankId());
    const auto join = [&](RankId a, RankId b) {
        const auto [low, high] = std::minmax({pipeline[a], pipeline[b]});
        if (low != high)
            std::replace(pipeline.begin(), pipeline.end(), high, low);
    };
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
        for (const RankId other : inquiry.ranks()) {
            if (run.trace.devices[other].process == rank.process)
                join(index, other);
        }
    }
    return pipeline;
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

} // namespace

void findPipelineBubble(Inquiry& inquiry, Findings& findings) {
    const Run& run = inquiry.run();
    const std::vector<RankId> pipeline = findPipelines(inquiry);
    const auto stagesOf = [&](RankId rank) { return std::count(pipeline.begin(), pipeline.end(), pipeline[rank]); };
    std::vector<Spans> turns(pipeline.size());
    for (const RankId rank : inquiry.ranks())
        turns[rank] = stagesOf(rank) > 1 ? turnsOf(inquiry, rank) : Spans();

    Loss loss = inquiry.emptyLoss();
    std::vector<Spans> bubbles(pipeline.size());
    int64_t stages = 0;
    double own = 0;
    double together = 0;
    for (const RankId rank : inquiry.ranks()) {
        std::vector<Span> peers;
        for (const RankId peer : inquiry.ranks()) {
            if (peer != rank && pipeline[peer] == pipeline[rank])
                peers.insert(peers.end(), turns[peer].begin(), turns[peer].end());
        }
        const Spans peerTurns = unionOf(std::move(peers));
        stages = std::max<int64_t>(stages, stagesOf(rank));
        own += double(totalLength(turns[rank]));
        together += double(totalLength(intersection(turns[rank], peerTurns)));
        bubbles[rank] = run.ledger(rank).spansOf(intersection(inquiry.spans(rank), difference(peerTurns, turns[rank])),
                                                 [](Part part) { return part == Part::CommWait || isIdle(part); });
        for (const Span span : bubbles[rank])
            inquiry.charge(loss, rank, span);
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
    findings.push_back(std::move(finding));
    inquiry.claim(bubbles);
}

} // namespace nsx
