#pragma once

#include "core/trace/trace.h"

#include <string>
#include <variant>

namespace nsx {

/// One event of PyTorch's profiler, as far as it matters here. What its kind lacks keeps its default.
struct TraceEvent {
    enum Kind : uint8_t {
        Kernel,
        Transfer,
        Call,
        Operator,
        Label, ///< A `record_function` range.
        Frame,
        Sync, ///< What a call that waits was waiting for.
        Memory,
        Overhead,
        ProcessName,
        ThreadName,
    };
    /// A stretch of EventBlock::texts.
    struct Text {
        uint32_t start = 0;
        uint32_t size = 0;
    };
    struct Collective {
        Text operation;
        Text group;
        int groupSize = 0;
        int64_t bytes = NcclPayload::kAbsent;
        bool isInferred = false; ///< From the name and the first input, as there were no arguments for it.
    };
    struct Awaited {
        int64_t stream = kUnknownStream;
        Index recording = kNone; ///< The correlation id of the call that recorded the event.
    };
    struct Allocation {
        std::optional<int64_t> allocated; ///< Old files give only the change.
        std::optional<int64_t> reserved;
    };

    Kind kind = Kernel;
    Span span = {INT64_MIN, INT64_MIN}; ///< On the file's clock. So it stays where the time cannot be read.
    int pid = 0;
    int tid = 0;
    Text name; ///< An operator's ends in its sizes, as OperatorCall reads them.
    Index correlation = kNone;
    int device = 0;
    int64_t stream = kUnknownStream;
    int64_t bytes = 0;
    uint32_t graph = 0;
    std::variant<std::monostate, KernelShape, Collective, Awaited, Allocation> details;

    bool isTimed() const { return kind < ProcessName; }
};

/// The events of one TextBlock, in the file's order.
struct EventBlock {
    std::vector<TraceEvent> events;
    std::string texts;
    int64_t invalid = 0; ///< How many were skipped for not being JSON.
    /// Only the last block has these: what follows the list, and whether the text stops before its end.
    std::string tail;
    bool isCutShort = false;

    std::string_view operator[](TraceEvent::Text text) const { return {texts.data() + text.start, text.size}; }
};

} // namespace nsx
