#include "core/analysis/accounting.h"

namespace nsx {

Account accountFor(const Trace& trace, const NameTraits& traits, Index rank) {
    const Operations& ops = trace.devices[rank].ops;
    Account account = {Ledger(trace.extent.start)};
    Ledger& ledger = account.ledger;
    IdleCauses causes(trace, traits, trace.devices[rank]);

    // Compute is entered as soon as it starts, since nothing outranks it. The rest is entered only up to the next
    // operation's start, as that may take over.
    Nanos transferEnd = trace.extent.start;
    Nanos copyEnd = trace.extent.start;
    const auto enterBusyTime = [&](Nanos until) {
        ledger.extend(std::min(transferEnd, until), Part::CommTransfer);
        ledger.extend(std::min(copyEnd, until), Part::Copy);
    };
    for (Index op = 0; op < ops.size(); ++op) {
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
            transferEnd = std::max(transferEnd, ops.end[op]);
        }
    }
    enterBusyTime(trace.extent.end);
    ledger.extend(trace.extent.end, Part::Unknown);
    return account;
}

} // namespace nsx
