#include "core/analysis/budget/late_hosts.h"

#include "core/analysis/thresholds.h"
#include "core/base/containers/search.h"

namespace nsx {
namespace {

/// From the end of the last barrier that the late rank was in, until it entered this one.
Span timeOfDelay(const Run& run, const Collective& collective) {
    const Operations& ops = run.trace.devices[collective.lastRank].ops;
    const std::vector<CommCall>& calls = run.collectives.calls[collective.lastRank].list;
    size_t at = countBefore(calls, [&](const CommCall& call) { return ops.workStart(call.op) < collective.lastStart; });
    // A step has few broadcasts in a row, but for start-up's.
    constexpr size_t kReach = 64;
    for (size_t passed = 0; at > 0 && passed < kReach && !isBarrier(calls[at - 1].kind); ++passed)
        --at;
    return {std::min(at > 0 ? ops.end[calls[at - 1].op] : run.trace.extent.start, collective.waitStart),
            collective.lastStart};
}

/// The stall on which the late rank spent most of `wait` longer than `rank` did.
std::optional<Stall> causeOfDelay(const Run& run, RankId rank, const Collective& collective, Nanos wait) {
    const Span delay = timeOfDelay(run, collective);
    Groups<std::pair<Nanos, const Stall*>> excess;
    for (const RankId which : {rank, collective.lastRank}) {
        forEachStall(run.accounts[which].stalls, {delay}, [&](const Stall& stall, Span piece) {
            if (stall.cause == Part::Sync || stall.cause == Part::CopyCall || stall.cause == Part::Launch)
                return;
            auto& [time, example] = excess[pairKey(uint32_t(stall.cause), run.traits.family(stall.range))];
            time += which == rank ? -piece.length() : piece.length();
            example = &stall;
        });
    }
    for (const auto* top : excess.largest([](const auto& entry) { return entry.first; }, 1)) {
        if (2 * top->value.first > wait)
            return *top->value.second;
    }
    return std::nullopt;
}

} // namespace

std::vector<Stall> waitsBehindHosts(const Run& run, RankId rank) {
    const Operations& ops = run.trace.devices[rank].ops;
    std::vector<Stall> relayed;
    for (const CommCall& call : run.collectives.calls[rank].list) {
        const Collective* collective = run.collectives.of(call);
        Span wait = run.collectives.waitOf(call, ops.workSpan(call.op));
        if (!collective || wait.length() < thresholds::kRelayedWait || call.kind == CommOp::SendRecv)
            continue;
        std::optional<Stall> cause = causeOfDelay(run, rank, *collective, wait.length());
        if (!cause)
            continue;
        cause->isRelayed = true;
        wait.start = relayed.empty() ? wait.start : std::clamp(relayed.back().span.end, wait.start, wait.end);
        for (const Span piece : run.ledger(rank).spansOf({wait}, isOnly<Part::CommWait>))
            relayed.emplace_back(*cause).span = piece;
    }
    return relayed;
}

} // namespace nsx
