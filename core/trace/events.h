#pragma once

#include "core/base/column.h"
#include "core/trace/name_pool.h"
#include "core/trace/span.h"

namespace nsx {

template <typename T>
using EventColumn = By<EventId, Column<T>>;

/// Named intervals, sorted by start; of two that start together the longer comes first.
struct Events {
    EventColumn<Nanos> start;
    EventColumn<Nanos> end;
    EventColumn<NameId> name;

    Index size() const { return Index(start.size()); }
    bool empty() const { return start.empty(); }
    Span span(EventId i) const { return {start[i], end[i]}; }
    Nanos duration(EventId i) const { return end[i] - start[i]; }
    /// The first event that starts at `time` or later. O(log n).
    EventId firstFrom(Nanos time) const {
        return EventId(std::lower_bound(start.begin(), start.end(), time) - start.begin());
    }
    void append(Span span, NameId id) {
        start.append(span.start);
        end.append(span.end);
        name.append(id);
    }

    /// Calls `visit(index)` for the events that start inside `spans`. That is what belonging to a window means.
    template <typename Visit>
    void forEachIn(const Spans& spans, const Visit& visit) const {
        for (const Span span : spans) {
            const EventId last = firstFrom(span.end);
            for (EventId i = firstFrom(span.start); i < last; ++i)
                visit(i);
        }
    }
};

enum class OpKind : uint8_t {
    Kernel,
    GraphKernel, ///< A kernel that ran as a node of a CUDA graph.
    Graph,       ///< A replay traced as a whole, without its kernels.
    Copy,
    Memset,
};

/// What a GPU ran for one process. 33 bytes each.
struct Operations : Events {
    EventColumn<OpKind> kind;
    EventColumn<uint16_t> stream; ///< Into Rank::streams.
    EventColumn<ThreadId> thread; ///< Into Trace::threads; meaningful only with a launch.
    EventColumn<EventId> launch;  ///< Into that thread's calls, or kNone. Holds the correlation id until linking.
    EventColumn<Index>
        detail; ///< A kernel's place in its file, for the Source; or a copy's or memset's place in Rank::transfers.

    bool isKernel(EventId i) const { return kind[i] <= OpKind::GraphKernel; }
    bool isTransfer(EventId i) const { return kind[i] >= OpKind::Copy; }
};

/// One thread's calls into the CUDA runtime and driver. 24 bytes each.
struct Calls : Events {
    /// The innermost NVTX range that contains the whole call, or kNone. Holds the correlation id until linking.
    EventColumn<EventId> range;
};

/// One thread's closed NVTX ranges, of all domains. 26 bytes each.
struct Ranges : Events {
    EventColumn<EventId> parent; ///< The latest range that contains this one, or kNone. It always has a lower index.
    EventColumn<uint16_t> domain;
};

} // namespace nsx
