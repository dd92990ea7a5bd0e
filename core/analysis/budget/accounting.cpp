#include "core/analysis/budget/accounting.h"

#include "core/base/search.h"

#include <queue>

namespace nsx {
namespace {

/// Calls `visit(op, workStart)` in order of that time. Only the kernels that started early wait in the queue.
template <typename Visit>
void forEachByWorkStart(const Operations& ops, const Visit& visit) {
    using Early = std::pair<Nanos, Index>;
    std::priority_queue<Early, std::vector<Early>, std::greater<>> early;
    const auto releaseUntil = [&](Nanos time) {
        for (; !early.empty() && early.top().first <= time; early.pop())
            visit(EventId(early.top().second), early.top().first);
    };
    for (EventId op; op < ops.size(); ++op) {
        releaseUntil(ops.start[op]);
        if (const Nanos start = ops.workStart(op); start > ops.start[op])
            early.emplace(start, op);
        else
            visit(op, start);
    }
    releaseUntil(kAllTime.end);
}

std::vector<Stall> transferBehindHost(const Trace& trace, const NameTraits& traits, const Rank& rank,
                                      const Ledger& ledger) {
    const Operations& ops = rank.ops;
    IdleCauses causes(trace, traits, rank);
    std::vector<Stall> found;
    EventId next;
    ledger.forEach(trace.extent, [&](Span span, Part part) {
        if (part != Part::CommTransfer)
            return;
        while (next < ops.size() && (ops.workStart(next) < span.end || !isCompute(traits.category(ops.name[next]))))
            ++next;
        if (next == ops.size() || ops.launch[next] == kNone || trace.launchSpan(ops, next).end <= span.start)
            return;
        for (const Stall& piece : causes.explain(span, next)) {
            if (piece.cause == Part::Launch || piece.cause == Part::Host || piece.cause == Part::Alloc)
                found.push_back(piece);
        }
    });
    return found;
}

} // namespace

Account accountFor(const Trace& trace, const NameTraits& traits, const Collectives& collectives, RankId rank,
                   const Spans& lost) {
    const std::vector<CommCall>& commCalls = collectives.calls[rank].list;
    const Operations& ops = trace.devices[rank].ops;
    Account account = {Ledger(trace.extent.start)};
    Ledger& ledger = account.ledger;
    IdleCauses causes(trace, traits, trace.devices[rank]);

    // Compute is entered as soon as it starts, since nothing outranks it. The rest is entered only up to the next
    // operation's start, as that may take over.
    Nanos waitEnd = trace.extent.start;
    Nanos transferEnd = trace.extent.start;
    Nanos copyEnd = trace.extent.start;
    const auto enterBusyTime = [&](Nanos until) {
        ledger.extend(std::min(waitEnd, until), Part::CommWait);
        ledger.extend(std::min(transferEnd, until), Part::CommTransfer);
        ledger.extend(std::min(copyEnd, until), Part::Copy);
    };
    size_t commCall = 0;
    forEachByWorkStart(ops, [&](EventId op, Nanos start) {
        enterBusyTime(start);
        if (!lost.empty() &&
            2 * overlapWith(lost, {ledger.end(), std::max(start, ledger.end())}) > start - ledger.end())
            ledger.extend(start, Part::Unknown);
        if (ledger.end() < start) {
            for (const Stall& piece : causes.explain({ledger.end(), start}, op)) {
                ledger.extend(piece.span.end, piece.cause);
                if (piece.call != kNone || piece.cause == Part::Host || piece.cause == Part::Profiler)
                    account.stalls.push_back(piece);
            }
        }

        const Part category = traits.category(ops.name[op]);
        if (isCompute(category)) {
            ledger.extend(ops.end[op], category);
        } else if (category == Part::Copy) {
            copyEnd = std::max(copyEnd, ops.end[op]);
        } else {
            const auto isEarlier = [op](const CommCall& call) { return call.op < op; };
            commCall = gallop(commCalls, commCalls[commCall].op <= op ? commCall : 0, isEarlier);
            waitEnd = std::max(waitEnd, collectives.waitOf(commCalls[commCall], ops.workSpan(op)).end);
            transferEnd = std::max(transferEnd, ops.end[op]);
        }
    });
    enterBusyTime(trace.extent.end);
    ledger.extend(trace.extent.end, Part::Unknown);
    if (!commCalls.empty())
        account.transferBehindHost = transferBehindHost(trace, traits, trace.devices[rank], ledger);
    return account;
}

} // namespace nsx
