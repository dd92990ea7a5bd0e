#include "core/import/nsys/host_reader.h"

namespace nsx {

void readCalls(ReadContext& context, RawThreads& threads) {
    enum { Start, End, GlobalTid, Name, CorrelationId, EventClass };
    // With CUDA backtraces each call appears a second time, in a row of this class around the real one.
    constexpr int64_t kBacktraceWrapper = 67;
    context.forEachEvent("CUPTI_ACTIVITY_KIND_RUNTIME",
                         {"start", "end", "globalTid", "nameId", "correlationId", "eventClass"},
                         [&](RowView row, Span span) {
                             if (row[EventClass] == kBacktraceWrapper)
                                 return;
                             Calls& calls = threads[row[GlobalTid]].calls;
                             calls.append(span, context.nameOf(row[Name]));
                             calls.range.append(EventId(correlationOf(row[CorrelationId])));
                         });
    const auto readPlain = [&](const char* table, Events Thread::*events) {
        context.forEachEvent(table, {"start", "end", "globalTid", "nameId"}, [&](RowView row, Span span) {
            (threads[row[GlobalTid]].*events).append(span, context.nameOf(row[Name]));
        });
    };
    readPlain("OSRT_API", &Thread::osCalls);
    readPlain("CUBLAS_EVENTS", &Thread::libraryCalls);
    readPlain("CUDNN_EVENTS", &Thread::libraryCalls);
}

} // namespace nsx
