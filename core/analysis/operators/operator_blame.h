#pragma once

#include "core/base/containers/groups.h"
#include "core/trace/trace.h"

namespace nsx {

/// Shares lost time out among the operators that the host was in. Each goes to the outermost of ATen's, which is the
/// one that a user's code names, or without one to the innermost. It sees only Thread::operators.
class OperatorBlame {
public:
    struct Top {
        QString name;
        double share = 0;
    };

    /// `call` may be kNone.
    void addCall(const Trace& trace, ThreadId thread, EventId call, Nanos time);
    void addHostTime(const Trace& trace, ThreadId thread, Span span);

    /// Nothing unless one operator, whatever its sizes, holds most of the time.
    std::optional<Top> top(const Trace& trace) const;

private:
    void add(const Trace& trace, const NestedEvents& operators, EventId innermost, Nanos time);

    Groups<Nanos> m_byName;
    Nanos m_all = 0;
};

} // namespace nsx
