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
        const Span span = ops.workSpan(call.op);
        while (inside != spans.end() && inside->end <= span.start)
            ++inside;
        if (inside == spans.end() || inside->start > span.start)
            continue;
        const std::optional<int> sizeClass =
            call.size() ? std::optional(int(std::bit_width(uint64_t(std::max<int64_t>(1, call.bytes) - 1))))
                        : std::nullopt;
        CommStats& stats = summary.bySize[{call.kind, sizeClass}];
        const Nanos waiting = run.collectives.waitOf(call, span).length();
        stats.kernels.add(ops.duration(call.op));
        kernels[size_t(call.kind)].add(ops.duration(call.op));
        stats.working += span.length();
        stats.waiting += waiting;
        stats.hidden += ledger.computeIn(span);
        stats.kernelName = ops.name[call.op];
        stats.isFromRange |= call.isFromRange;

        const Collective* collective = run.collectives.of(call);
        if (collective) {
            Punctuality& own = punctuality[size_t(call.kind)];
            ++own.calls;
            own.timesLast += collective->lastRank == rank ? 1 : 0;
            own.lateness.add(collective->latenessOf(span.start));
            own.waiting += waiting;
        }
        if (collective && collective->lastRank != rank)
            continue;
        ++stats.count;
        stats.unmatched += collective ? 0 : 1;
        stats.transfer += collective ? collective->transfer : span.length();
        stats.sized += call.size() ? 1 : 0;
        stats.bytes += call.size().value_or(0);
        if (collective && call.size())
            addBandwidth(stats, call.kind, call.bytes, *collective);
    }
    return summary;
}

} // namespace

void CommStats::add(const CommStats& other) {
    count += other.count;
    unmatched += other.unmatched;
    sized += other.sized;
    bytes += other.bytes;
    transfer += other.transfer;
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
