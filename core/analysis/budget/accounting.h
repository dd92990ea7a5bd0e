#pragma once

#include "core/analysis/budget/idle_causes.h"
#include "core/analysis/budget/ledger.h"
#include "core/analysis/comm/collectives.h"

namespace nsx {

/// Where all of one rank's time went, over the whole capture.
struct Account {
    Ledger ledger;
    /// In order of time: the idle time whose cause has a call or a range to name. Launches are too many to list, but
    /// for slow ones of graphs.
    std::vector<Stall> stalls;
    /// Transfer that ran while the next compute kernel had not even been launched, by a thread that was not blocked,
    /// with the cause that the gap would have had. A faster link would win nothing there.
    std::vector<Stall> transferBehindHost;
    /// Long waits for a rank whose host had stalled, each with that stall's cause.
    std::vector<Stall> waitBehindHost;
    /// Whether any communication ran while the rank computed. Most inference hides none.
    bool hidesComm = false;
};

/// Calls `visit(stall, piece)` for each piece of `stalls` that lies inside `spans`.
template <typename Visit>
void forEachStall(const std::vector<Stall>& stalls, const Spans& spans, const Visit& visit) {
    auto at = stalls.begin();
    for (const Span span : spans) {
        at = std::partition_point(at, stalls.end(), [&](const Stall& stall) { return stall.span.end <= span.start; });
        for (auto stall = at; stall != stalls.end() && stall->span.start < span.end; ++stall)
            visit(*stall, stall->span.clippedTo(span));
    }
}

/// Gives each instant to the first that applies of compute, waiting, transfer, copy and idle. One pass over the rank's
/// operations. Idle time in `lost`, where kernels are missing from the trace, gets no cause.
Account accountFor(const Trace& trace, const NameTraits& traits, const Collectives& collectives, RankId rank,
                   const Spans& lost);

} // namespace nsx
