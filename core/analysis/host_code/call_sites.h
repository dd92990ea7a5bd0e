#pragma once

#include "core/analysis/run.h"

namespace nsx {

/// The stack that made a call, which lasted `call`: by the frames, a backtrace or a sample. Python's goes before a
/// native one. Empty where the trace has none.
StackId stackOfCall(const Run& run, ThreadId id, Span call);

/// Shares lost time out among the lines that made the calls. A long call is far likelier to have a stack than a short
/// one, so calls stand only for others of about their length.
class CallSites {
public:
    struct Site {
        StackId frame;            ///< The innermost that can be blamed.
        StackId usersFrame;       ///< The innermost of the user's, if that is another.
        double share = 0;         ///< Of all the time.
        int64_t calls = 0;        ///< Those with a stack.
        bool isEstimated = false; ///< They stand for others too.
    };

    void add(const Run& run, ThreadId thread, Span call, Nanos time);
    /// The most time comes first. A line that rests on too few calls is left out.
    std::vector<Site> largest(const Run& run) const;

private:
    struct Sum {
        Nanos time = 0;
        int64_t calls = 0;
    };
    struct Alike {
        Nanos time = 0;
        Groups<Sum> byStack;
    };

    std::map<int, Alike> m_byLength;
    std::optional<std::pair<ThreadId, Span>> m_lastCall; ///< One call may cause several stalls in a row.
    StackId m_lastStack;
};

} // namespace nsx
