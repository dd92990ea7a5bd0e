#include "core/analysis/budget/accounting.h"

#include "core/base/containers/search.h"

#include <queue>

namespace nsx {
namespace {

/// Calls `visit(op, workStart)` in order of that time. Only the kernels that started early wait in the queue.
template <typename Visit>
void forEachByWorkStart(const Operations& ops, const Visit& visit) {
    using Early = std::pair<Nanos, Index>;
    std::priority_queue<Early, std::vector<Early>, std::greater<>> early;
    for (EventId next; next < ops.size() || !early.empty();) {
        Early due = {next < ops.size() ? ops.start[next] : kAllTime.end, next};
        if (!early.empty() && early.top().first <= due.first) {
            due = early.top();
            early.pop();
        } else if (const Nanos start = ops.workStart(std::exchange(next, next.next())); start > due.first) {
            early.emplace(start, due.second);
            continue;
        }
        visit(EventId(due.second), due.first);
    }
}

void enterGap(Span gap, EventId op, IdleCauses& causes, Account& account) {
    if (const std::optional<Nanos> launched = causes.endOfPlainLaunching(gap, op)) {
        account.ledger.extend(*launched, Part::Launch);
        account.ledger.extend(gap.end, Part::Queued);
        return;
    }
    for (const Stall& piece : causes.explain(gap, op)) {
        account.ledger.extend(piece.span.end, piece.cause);
        if (piece.call != kNone || piece.cause == Part::Host || piece.cause == Part::Profiler)
            account.stalls.push_back(piece);
    }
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
        if (std::max(transferEnd, copyEnd) > ledger.end())
            enterBusyTime(start);
        if (!lost.empty() &&
            2 * overlapWith(lost, {ledger.end(), std::max(start, ledger.end())}) > start - ledger.end())
            ledger.extend(start, Part::Unknown);
        if (ledger.end() < start)
            enterGap({ledger.end(), start}, op, causes, account);

        const Part category = traits.category(ops.name[op]);
        if (isCompute(category)) {
            if (transferEnd > start)
                account.hidesComm = true;
            ledger.extend(ops.end[op], category);
        } else if (category == Part::Copy) {
            copyEnd = std::max(copyEnd, ops.end[op]);
        } else {
            account.hidesComm |= ledger.end() > start;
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
