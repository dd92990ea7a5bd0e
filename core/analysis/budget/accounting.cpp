#include "core/analysis/budget/accounting.h"

namespace nsx {

namespace {

std::vector<Stall> transferBehindHost(const Trace& trace, const NameTraits& traits, const Rank& rank,
                                      const Ledger& ledger) {
    const Operations& ops = rank.ops;
    IdleCauses causes(trace, traits, rank);
    std::vector<Stall> found;
    EventId next;
    ledger.forEach(trace.extent, [&](Span span, Part part) {
        if (part != Part::CommTransfer)
            return;
        while (next < ops.size() && (ops.start[next] < span.end || !isCompute(traits.category(ops.name[next]))))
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

Account accountFor(const Trace& trace, const NameTraits& traits, const Collectives& collectives, RankId rank) {
    const std::vector<CommCall>& commCalls = collectives.calls[rank].list;
    auto commCall = commCalls.begin();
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
    for (EventId op; op < ops.size(); ++op) {
        enterBusyTime(ops.start[op]);
        if (ledger.end() < ops.start[op]) {
            for (const Stall& piece : causes.explain({ledger.end(), ops.start[op]}, op)) {
                ledger.extend(piece.span.end, piece.cause);
                if (piece.call != kNone || piece.cause == Part::Host)
                    account.stalls.push_back(piece);
            }
        }

        const Part category = traits.category(ops.name[op]);
        if (isCompute(category)) {
            ledger.extend(ops.end[op], category);
        } else if (category == Part::Copy) {
            copyEnd = std::max(copyEnd, ops.end[op]);
        } else {
            waitEnd = std::max(waitEnd, collectives.waitOf(*commCall++, ops.span(op)).end);
            transferEnd = std::max(transferEnd, ops.end[op]);
        }
    }
    enterBusyTime(trace.extent.end);
    ledger.extend(trace.extent.end, Part::Unknown);
    if (!commCalls.empty())
        account.transferBehindHost = transferBehindHost(trace, traits, trace.devices[rank], ledger);
    return account;
}

} // namespace nsx
