#pragma once

#include "core/trace/events.h"

namespace nsx {

/// Cuts `span` wherever the innermost range changes, and calls `visit(piece, range)`; the range may be kNone.
template <typename Visit>
void forEachInnermost(const NestedEvents& ranges, Span span, const Visit& visit) {
    EventId next = ranges.firstFrom(span.start + 1);
    EventId open = next > 0 ? next.previous() : kNone;
    for (Nanos time = span.start; time < span.end;) {
        for (; next < ranges.size() && ranges.start[next] <= time; ++next)
            open = next;
        while (open != kNone && ranges.end[open] <= time)
            open = ranges.parent[open];
        const Nanos until = std::min({span.end, next < ranges.size() ? ranges.start[next] : span.end,
                                      open != kNone ? ranges.end[open] : span.end});
        visit(Span{time, until}, open);
        time = until;
    }
}

} // namespace nsx
