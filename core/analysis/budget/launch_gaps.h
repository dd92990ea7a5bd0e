#pragma once

#include "core/analysis/run.h"

namespace nsx {

/// Calls `visit(thread, piece)` for the idle time within `spans` that went to launching, which no Stall lists.
template <typename Visit>
void forEachLaunchGap(const Run& run, RankId rank, const Spans& spans, const Visit& visit) {
    const Operations& ops = run.trace.devices[rank].ops;
    for (const Span span : spans) {
        run.ledger(rank).forEach(span, [&](Span piece, Part part) {
            const EventId next = part == Part::Launch ? ops.firstFrom(piece.end) : kNone;
            if (next < ops.size() && ops.launch[next] != kNone)
                visit(ops.thread[next], piece);
        });
    }
}

} // namespace nsx
