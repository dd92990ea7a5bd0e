#include "core/analysis/comm/comm_stats.h"

#include "core/base/parallel.h"

#include <bit>

namespace nsx {
namespace {

void addBandwidth(CommStats& stats, CommOp op, int64_t bytes, const Collective& collective) {
    const double ranks = collective.size;
    // These record one rank's piece.
    const bool isPiece = op == CommOp::AllGather || op == CommOp::ReduceScatter || op == CommOp::AllToAll;
    const double whole = double(bytes) * (isPiece ? ranks : 1);
    stats.algorithmBytes += whole;
    stats.busBytes += whole * (op == CommOp::AllReduce ? 2 * (ranks - 1) / ranks : isPiece ? (ranks - 1) / ranks : 1);
    stats.sizedTransfer += collective.transfer;
}

CommSummary summarizeRank(const Run& run, RankId rank, const Spans& spans) {
    const Operations& ops = run.trace.devices[rank].ops;
    CommSummary summary;
    auto& punctuality = summary.byRank.emplace_back();
    auto& kernels = summary.kernelsByRank.emplace_back();
    auto inside = spans.begin();
    Ledger::Reader ledger(run.ledger(rank));
    for (const CommCall& call : run.collectives.calls[rank].list) {
        const Collective* collective = run.collectives.of(call);
        const Span whole = ops.workSpan(call.op);
        // A late rank's call may lie beyond the window in which the others wait for it.
        const Span awaited = {collective ? std::min(whole.start, collective->waitStart) : whole.start, whole.end};
        while (inside != spans.end() && inside->end <= whole.start)
            ++inside;
        const bool isWhole = inside != spans.end() && inside->contains(awaited);
        const auto clipped = [&](Span part) { return isWhole ? part.length() : overlapWith(spans, part); };
        if (!isWhole && clipped(awaited) == 0)
            continue;
        const std::optional<int> sizeClass =
            call.size() ? std::optional(int(std::bit_width(uint64_t(std::max<int64_t>(1, call.bytes) - 1))))
                        : std::nullopt;
        CommStats& stats = summary.bySize[{call.kind, sizeClass}];
        const Nanos waiting = clipped(run.collectives.waitOf(call, whole));
        const Span span = ops.span(call.op);
        const Nanos recorded = isWhole && inside->contains(span) ? span.length() : overlapWith(spans, span);
        stats.kernels.add(recorded);
        kernels[size_t(call.kind)].add(recorded);
        stats.working += clipped(whole);
        stats.waiting += waiting;
        stats.hidden += run.accounts[rank].hidesComm ? std::min(clipped(whole), ledger.computeIn(whole)) : 0;
        stats.kernelName = ops.name[call.op];
        stats.isFromRange |= call.isFromRange;

        if (collective) {
            Punctuality& own = punctuality[size_t(call.kind)];
            ++own.calls;
            own.timesLast += collective->lastRank == rank ? 1 : 0;
            own.lateness.add(clipped({awaited.start, whole.start}));
            own.waiting += waiting;
        }
        if (collective && collective->lastRank != rank)
            continue;
        ++stats.count;
        stats.unmatched += collective ? 0 : 1;
        stats.partial += collective && collective->isPartial ? 1 : 0;
        const Span transfer = collective ? Span{whole.start, whole.start + collective->transfer} : whole;
        stats.transfer += clipped(transfer);
        stats.transfers.add(transfer.length());
        stats.longest = transfer.length() > stats.longest.length() ? transfer : stats.longest;
        stats.sized += call.size() ? 1 : 0;
        stats.bytes += call.size().value_or(0);
        if (collective && collective->isSizeSure && call.size())
            addBandwidth(stats, call.kind, call.bytes, *collective);
    }
    return summary;
}

} // namespace

void CommStats::add(const CommStats& other) {
    count += other.count;
    unmatched += other.unmatched;
    partial += other.partial;
    sized += other.sized;
    bytes += other.bytes;
    transfer += other.transfer;
    transfers.add(other.transfers);
    longest = other.longest.length() > longest.length() ? other.longest : longest;
    kernelName = other.kernels.total > kernels.total || kernelName == kNoName ? other.kernelName : kernelName;
    kernels.add(other.kernels);
    working += other.working;
    waiting += other.waiting;
    hidden += other.hidden;
    algorithmBytes += other.algorithmBytes;
    busBytes += other.busBytes;
    sizedTransfer += other.sizedTransfer;
    isFromRange |= other.isFromRange;
}

void Punctuality::add(const Punctuality& other) {
    calls += other.calls;
    timesLast += other.timesLast;
    lateness.add(other.lateness);
    waiting += other.waiting;
}

std::vector<std::pair<CommOp, CommStats>> CommSummary::byOp() const {
    std::vector<std::pair<CommOp, CommStats>> ops;
    for (const auto& [key, stats] : bySize) {
        if (ops.empty() || ops.back().first != key.op)
            ops.emplace_back(key.op, CommStats());
        ops.back().second.add(stats);
    }
    std::stable_sort(ops.begin(), ops.end(), [](auto& a, auto& b) { return a.second.working > b.second.working; });
    return ops;
}

Punctuality CommSummary::punctuality(RankId rank) const {
    Punctuality all;
    for (const Punctuality& one : byRank[rank])
        all.add(one);
    return all;
}

CommSummary summarizeComm(const Run& run, const std::vector<Spans>& spans) {
    CommSummary summary;
    for (const CommSummary& rank :
         parallelMap(run.trace.rankCount, [&](size_t i) { return summarizeRank(run, RankId(i), spans[i]); })) {
        for (const auto& [key, stats] : rank.bySize)
            summary.bySize[key].add(stats);
        summary.byRank.push_back(rank.byRank.front());
        summary.kernelsByRank.push_back(rank.kernelsByRank.front());
    }
    return summary;
}

} // namespace nsx
