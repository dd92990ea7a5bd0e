#pragma once

#include "core/analysis/names/name_traits.h"
#include "core/base/groups.h"

namespace nsx {

/// Time that a GPU lost to the host, with what the host was doing.
struct Stall {
    Span span;
    Part cause = Part::Unknown;
    uint16_t thread = 0;    ///< The launching one.
    Index call = kNone;     ///< The call at fault, on that thread.
    NameId range = kNoName; ///< The innermost range around that call or, for host work, at that time.
};

/// Explains one rank's gaps, which must be asked for in order of time: it passes over each thread's calls once.
class IdleCauses {
public:
    IdleCauses(const Trace& trace, const NameTraits& traits, const Rank& rank);

    /// The pieces of `gap`, which the operation `op` ends. They cover it exactly, and last until the next call.
    const std::vector<Stall>& explain(Span gap, Index op);

private:
    struct Cursor {
        Index next = 0;
        Index outer = kNone; ///< The latest call that is not nested in another.
        Index lastSync = kNone;
    };
    struct Activity {
        Span span;
        Index call;
        Index lastSync;
    };

    Index explainingOp(Index op);
    bool isStrayCopy(Index op);
    /// Fills m_activities, and returns the time spent in no call that matters.
    Nanos listActivities(uint16_t thread, Span span);
    void addLaunchTime(uint16_t thread, const Activity& activity);
    void addHostTime(uint16_t thread, Span span);
    void addUnlabelledHostTime(uint16_t thread, Span span);
    void addCallTime(uint16_t thread, Span span, Part cause, Index call);
    void add(const Stall& stall);

    const Trace& m_trace;
    const NameTraits& m_traits;
    const Rank& m_rank;
    Groups<Cursor> m_cursors;
    std::vector<bool> m_launchesKernels; ///< By thread; filled when first needed.
    Index m_lookedAheadTo = 0;
    std::vector<Activity> m_activities;
    std::vector<Stall> m_pieces;
};

} // namespace nsx
