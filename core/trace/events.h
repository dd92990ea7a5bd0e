#pragma once

#include "core/base/containers/column.h"
#include "core/base/containers/packed_column.h"
#include "core/base/containers/search.h"
#include "core/trace/name_pool.h"
#include "core/trace/span.h"

#include <tuple>

namespace nsx {

template <typename T>
using EventColumn = By<EventId, Column<T>>;
template <typename T>
using PackedEventColumn = By<EventId, PackedColumn<T>>;

/// Named intervals, sorted by start; of two that start together the longer comes first. About 12 bytes each.
struct Events {
    PackedEventColumn<Nanos> start;
    PackedEventColumn<Nanos> end;
    PackedEventColumn<NameId> name;

    Index size() const { return Index(start.size()); }
    bool empty() const { return start.empty(); }
    Span span(EventId i) const { return {start[i], end[i]}; }
    Nanos duration(EventId i) const { return end[i] - start[i]; }
    /// The first event that starts at `time` or later. O(log n).
    EventId firstFrom(Nanos time) const {
        return EventId(firstNot(0, size(), [&](size_t i) { return start[i] < time; }));
    }
    /// `others` are its slots in further columns.
    template <typename... T>
    Q_ALWAYS_INLINE void append(Span span, NameId id, Slot<T>... others) {
        writeSlots(start.slotFor(span.start), end.slotFor(span.end), name.slotFor(id), others...);
    }

    /// Calls `visit(index)` for the events that start inside `spans`.
    template <typename Visit>
    void forEachIn(const Spans& spans, const Visit& visit) const {
        for (const Span span : spans) {
            const EventId last = firstFrom(span.end);
            for (EventId i = firstFrom(span.start); i < last; ++i)
                visit(i);
        }
    }
    /// Calls `visit(index, time)` for the events that lie in `spans`, wholly or in part, with the length of that part.
    /// It reads all the events before them too.
    template <typename Visit>
    void forEachClipped(const Spans& spans, const Visit& visit) const {
        EventId i;
        for (const Span within : spans) {
            for (const EventId last = firstFrom(within.end); i < last; ++i) {
                const Span own = span(i);
                if (const bool isWhole = within.contains(own); isWhole || own.end > within.start)
                    visit(i, isWhole ? own.length() : overlapWith(spans, own));
            }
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

/// What a GPU ran for one process. About 25 bytes each, and 2 more where any kernel started early.
struct Operations : Events {
    EventColumn<OpKind> kind;
    PackedEventColumn<uint16_t> stream; ///< Into Rank::streams.
    PackedEventColumn<ThreadId> thread; ///< Into Trace::threads; meaningful only with a launch.
    EventColumn<EventId> launch;        ///< Into that thread's calls, or kNone. Holds the correlation id until linking.
    EventColumn<Index>
        detail; ///< A kernel's place in its file, for the Source; or a copy's or memset's place in Rank::transfers.
    /// A digest of a kernel's grid, which tells one kernel's uses apart; 0 where unknown.
    EventColumn<uint16_t> grid;
    /// With programmatic dependent launch a kernel starts while the one before it on its stream still runs, and only
    /// waits. This is how many operations back that one lies, or 0. Empty where no kernel did so.
    EventColumn<uint16_t> waitsFor;

    /// When it began to work. The analysis goes by this, and the reference tables by `start`.
    Nanos workStart(EventId i) const {
        return waitsFor.empty() || waitsFor[i] == 0 ? start[i] : end[EventId(i - waitsFor[i])];
    }
    Span workSpan(EventId i) const { return {workStart(i), end[i]}; }
    Nanos workTime(EventId i) const { return end[i] - workStart(i); }
    /// Calls `visit(thread, first, last)` for each unbroken run of kernels and graphs that one thread has launched.
    template <typename Visit>
    void forEachLauncher(const Visit& visit) const {
        const auto isLaunched = [this](EventId op) { return !isTransfer(op) && launch[op] != kNone; };
        for (EventId first, last; first < size(); first = last) {
            ++last;
            if (!isLaunched(first))
                continue;
            const ThreadId launcher = thread[first];
            while (last < size() && isLaunched(last) && thread[last] == launcher)
                ++last;
            visit(launcher, first, last);
        }
    }
    /// Calls `visit` with each of the columns.
    template <typename Visit>
    void forEachColumn(const Visit& visit) {
        std::apply([&](auto&... column) { (visit(column), ...); },
                   std::tie(start, end, name, kind, stream, thread, launch, detail, grid, waitsFor));
    }

    bool isKernel(EventId i) const { return kind[i] <= OpKind::GraphKernel; }
    bool isTransfer(EventId i) const { return kind[i] >= OpKind::Copy; }
};

/// One thread's calls into the CUDA runtime and driver. About 16 bytes each.
struct Calls : Events {
    /// The innermost range that contains the whole call, or kNone. Holds the correlation id until linking.
    EventColumn<EventId> range;
    /// For a call in no range of its own: the one in which Thread::waiter waits for it, or kNone. Empty without one.
    EventColumn<EventId> waitersRange;
    /// The innermost of Thread::operators around it, or kNone. Empty where the thread has none.
    EventColumn<EventId> inOperator;
};

/// Events of one thread that lie inside each other. About 16 bytes each.
struct NestedEvents : Events {
    EventColumn<EventId> parent; ///< The latest one that contains this one, or kNone. It always has a lower index.

    /// The innermost at `time`, or kNone. O(log n + depth).
    EventId at(Nanos time) const {
        const EventId next = firstFrom(time + 1);
        EventId open = next > 0 ? next.previous() : kNone;
        while (open != kNone && end[open] <= time)
            open = parent[open];
        return open;
    }
};

/// The closed ranges with which a program has labelled one thread's work, as by NVTX, of all domains.
struct Ranges : NestedEvents {
    PackedEventColumn<uint16_t> domain;
};

} // namespace nsx
