#pragma once

#include "core/analysis/run.h"

namespace nsx {

/// The stack that made a call, which lasted `call`: by the frames, a backtrace or a sample. Python's goes before a
/// native one. Empty where the trace has none.
StackId stackOfCall(const Run& run, ThreadId thread, Span call);

/// Shares lost time out among the lines that made the calls.
class CallSites {
public:
    struct Site {
        StackId frame;      ///< The innermost that can be blamed.
        StackId usersFrame; ///< The innermost of the user's, if that is another.
        double share = 0;   ///< Of the time of the calls whose stack is known.
        int64_t calls = 0;
    };

    void add(const Run& run, ThreadId thread, Span call, Nanos time);
    /// The most time comes first. None where too few of the calls have a stack.
    std::vector<Site> largest(const Run& run) const;
    /// Of the time that was added, how much is of calls whose stack is known.
    double coverage() const;

private:
    struct Sum {
        Nanos time = 0;
        int64_t calls = 0;
    };

    Groups<Sum> m_byStack;
    Nanos m_all = 0;
    Nanos m_known = 0;
    std::optional<std::pair<ThreadId, Span>> m_lastCall; ///< One call may cause several stalls in a row.
    StackId m_lastStack;
};

} // namespace nsx
