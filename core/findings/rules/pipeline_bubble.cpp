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

/// How much of a rank's work runs beside that of the pipeline's first rank or of its last, whichever is less. The ranks
/// of one stage work together, but not with those at the other end.
double overlapWithEnds(const std::vector<Spans>& turns, size_t place) {
    const auto shareWith = [&own = turns[place]](const Spans& other) {
        return ratio(double(totalLength(intersection(own, other))),
                     double(std::min(totalLength(own), totalLength(other))));
    };
    return std::min(shareWith(turns.front()), shareWith(turns.back()));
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

/// The part of `bubble` in receives that far outlast what the rank has computed since its last one. Ranks that exchange
/// data in step all begin each round together, so one waits only for the difference.
Nanos starvedIn(const Run& run, RankId rank, const Spans& bubble) {
    Nanos starved = 0;
    std::optional<Nanos> previousEnd;
    for (const CommCall& call : run.collectives.calls[rank].list) {
        if (call.kind != CommOp::SendRecv)
            continue;
        const Span span = run.trace.devices[rank].ops.workSpan(call.op);
        const Nanos wait =
            overlapWith(bubble, {std::clamp(previousEnd.value_or(span.start), span.start, span.end), span.end});
        const Span since = {std::min(previousEnd.value_or(span.start), span.start), span.end};
        if (wait > 0 && wait > thresholds::kStarvedFactor * run.ledger(rank).budget(since).compute())
            starved += wait;
        previousEnd = std::max(span.end, previousEnd.value_or(span.end));
    }
    return starved;
}

} // namespace

void findPipelineBubble(Inquiry& inquiry, Findings& findings) {
    const Run& run = inquiry.run();
    Loss loss = inquiry.emptyLoss();
    std::vector<Spans> bubbles(run.trace.rankCount);
    int64_t ranks = 0;
    double overlaps = 0;
    double starved = 0;
    for (const std::vector<RankId>& pipeline : findPipelines(inquiry)) {
        ranks += int64_t(pipeline.size());
        std::vector<Spans> turns;
        std::vector<Span> all;
        for (const RankId rank : pipeline) {
            const Spans& own = turns.emplace_back(turnsOf(inquiry, rank));
            all.insert(all.end(), own.begin(), own.end());
        }
        // Each stage looks at all the turns, so their number must not grow with the stages'.
        constexpr size_t kMostStagesToldApart = 8;
        const Spans working = coarsened(unionOf(all), 1 + kMostStagesToldApart * all.size() / pipeline.size());
        for (size_t place = 0; place < pipeline.size(); ++place) {
            const RankId rank = pipeline[place];
            overlaps += overlapWithEnds(turns, place);
            bubbles[rank] =
                run.ledger(rank).spansOf(intersection(inquiry.spans(rank), difference(working, turns[place])),
                                         [](Part part) { return part == Part::CommWait || isIdle(part); });
            for (const Span span : bubbles[rank])
                inquiry.charge(loss, rank, span);
            starved += inquiry.mean(double(starvedIn(run, rank, bubbles[rank])));
        }
    }
    const bool takeTurns = overlaps <= thresholds::kConcurrentShare * double(ranks);
    if (!inquiry.matters(loss.total) || (!takeTurns && 2 * starved < loss.total))
        return;

    Finding finding = inquiry.open("pipeline_bubble", loss);
    finding.title = "The pipeline's stages take turns";
    finding.headline = {"Pipeline bubble: each GPU stands still for %1, while another stage works.",
                        finding.cost.phrase()};
    inquiry.predictFix(finding, {{Edit::Fill}});
    finding.outlook = {"Keeping all stages busy would, for the same work, take %1.", finding.improvement()};
    finding.addEvidence("%1 pass their results from one stage to the next.", figure::Count{ranks, "rank"});
    finding.addEvidence("No rank is late and the link is not the cause: a stage has nothing to do until the one before "
                        "it has finished.");
    finding.advice << (inquiry.isTraining() || !takeTurns
                           ? "Use more and smaller micro-batches, or an interleaved schedule: the stages stand still "
                             "while the pipeline fills and drains."
                           : "Keep at least one batch in flight for each stage. For the latency of one batch, tensor "
                             "parallelism uses all GPUs at once.");
    finding.causes = {Part::CommWait};
    findings.push_back(std::move(finding));
    inquiry.claim(bubbles);
}

} // namespace nsx
