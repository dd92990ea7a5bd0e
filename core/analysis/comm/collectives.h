#pragma once

#include "core/analysis/comm/comm_calls.h"

namespace nsx {

/// One collective, matched across the ranks that took part.
struct Collective {
    Nanos firstStart = 0;
    Nanos lastStart = 0; ///< Until then the others wait.
    Nanos waitStart = 0; ///< The first start of those that were still there. A root may have come and gone.
    Nanos transfer = 0;  ///< Their mean time after the last start.
    RankId lastRank;
    uint16_t size = 0; ///< Its group's where the trace gives that, and else how many were matched.
    /// Whether it had, or may have had, members that are not in the trace. Waiting for them counts as transfer.
    bool isPartial = false;
    bool isSizeSure = true;

    /// How long a rank that enters at `start` has kept another waiting.
    Nanos latenessOf(Nanos start) const { return std::max<Nanos>(0, start - waitStart); }
};

struct Collectives {
    By<RankId, std::vector<CommCalls>> calls;
    std::vector<Collective> matched;

    /// Null where the call found no partners. Such a call gets no verdict: all of it counts as transfer.
    const Collective* of(const CommCall& call) const {
        return call.collective == kNone ? nullptr : &matched[call.collective];
    }
    /// The part of `span`, a call's kernel, that is spent waiting.
    Span waitOf(const CommCall& call, Span span) const {
        return {span.start, of(call) ? std::clamp(of(call)->lastStart, span.start, span.end) : span.start};
    }
    /// The (rank, operation) pairs of one collective.
    std::vector<std::pair<RankId, EventId>> members(const Trace& trace, Index collective) const;
};

/// Matches by communicator, operation and order, and by overlap in time where those do not suffice.
Collectives matchCollectives(const Trace& trace, std::vector<CommCalls> calls);

} // namespace nsx
