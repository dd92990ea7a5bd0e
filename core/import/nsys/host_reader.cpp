#include "core/import/nsys/host_reader.h"

namespace nsx {
namespace {

/// By name, as older exports give every row the same type. The other rows time what the program would do anyway, such
/// as `dlopen` and loading kernels.
void readOverheads(ReadContext& context, RawThreads& threads) {
    enum { Start, End, GlobalTid, Name };
    for (const char* table : {"CUPTI_ACTIVITY_KIND_OVERHEAD", "PROFILER_OVERHEAD"}) {
        context.forEachEvent(table, {"start", "end", "globalTid", "nameId"}, [&](RowView row, Span span) {
            const NameId name = context.strings[row[Name]];
            const bool isFullQueue = name == context.strings.fullQueueName();
            // The profiler's own threads hold nothing up.
            if ((isFullQueue || context.strings.isProfilerWork(name)) && threads.has(row[GlobalTid]))
                (isFullQueue ? threads[row[GlobalTid]].fullQueues : threads[row[GlobalTid]].profilerStalls)
                    .append(span, name);
        });
    }
}

} // namespace

Thread& RawThreads::lookUp(int64_t globalTid) {
    m_last = &m_threads[globalTid == kNull ? 0 : uint64_t(globalTid)];
    m_lastId = globalTid;
    if (m_threads.size() > limits::kThreads)
        limits::requireAtMost(m_context.file.path(), m_threads.size(), limits::kThreads, Message::tr("threads"));
    return *m_last;
}

CallChains readCalls(ReadContext& context, RawThreads& threads, Sketch* sketch) {
    enum { Start, End, GlobalTid, Name, Chain, CorrelationId, EventClass, ReturnValue };
    // With CUDA backtraces each call appears a second time, in a row of this class around the real one.
    constexpr int64_t kBacktraceWrapper = 67;
    CallChains chains;
    const auto noteChain = [](RowView row, Span span, ChainUses& uses) {
        if (row.has(Chain) && row.has(GlobalTid))
            uses.push_back({row[Chain], uint64_t(row[GlobalTid]), {span.middle()}});
    };
    const Fields fields = {"start",       "end",           "globalTid",  "nameId",
                           "callchainId", "correlationId", "eventClass", "returnValue"};
    context.forEachEvent("CUPTI_ACTIVITY_KIND_RUNTIME", fields, [&](RowView row, Span span) {
        noteChain(row, span, chains.ofCuda);
        if (row[EventClass] == kBacktraceWrapper)
            return;
        Thread& thread = threads[row[GlobalTid]];
        const NameId name = context.nameOf(row[Name]);
        thread.calls.append(span, name, thread.calls.range.slotFor(EventId(correlationOf(row[CorrelationId]))));
        Sketch::follow(sketch, {Sketch::Owner::Thread, processKey(row[GlobalTid]), low24Bits(uint64_t(row[GlobalTid]))},
                       thread.calls);
        if (row.valueOr(ReturnValue, 0) != 0)
            thread.failedCalls.push_back(span.start);
    });
    context.forEachEvent("OSRT_API", {"start", "end", "globalTid", "nameId", "callchainId"},
                         [&](RowView row, Span span) {
                             threads[row[GlobalTid]].osCalls.append(span, context.nameOf(row[Name]));
                             // The many calls that were too short for a backtrace all have chain 0.
                             if (row[Chain] != 0)
                                 noteChain(row, span, chains.ofOs);
                         });
    for (const char* table : {"CUBLAS_EVENTS", "CUDNN_EVENTS"}) {
        context.forEachEvent(table, {"start", "end", "globalTid", "nameId"}, [&](RowView row, Span span) {
            threads[row[GlobalTid]].libraryCalls.append(span, context.nameOf(row[Name]));
        });
    }
    readOverheads(context, threads);
    return chains;
}

Groups<std::vector<StreamUse>> readStreamUses(const ReadContext& context) {
    enum { GlobalPid, CorrelationId, DeviceId, StreamId, Event, Recording };
    const Fields fields = {"globalPid", "correlationId", "deviceId", "streamId", "eventId", "eventSyncId"};
    // CUPTI writes all ones for an id that does not apply.
    const auto idOf = [](int64_t value) { return value <= 0 || value >= kNone ? Index(kNone) : Index(value); };
    Groups<std::vector<StreamUse>> uses;
    for (const char* table : {"CUPTI_ACTIVITY_KIND_SYNCHRONIZATION", "CUPTI_ACTIVITY_KIND_CUDA_EVENT"}) {
        context.file.forEachRow(table, fields, [&](RowView row) {
            uses[processKey(row[GlobalPid])].push_back({EventId(correlationOf(row[CorrelationId])),
                                                        low24Bits(uint64_t(row.valueOr(DeviceId, 0))),
                                                        idOf(row[StreamId]) == kNone ? kUnknownStream : row[StreamId],
                                                        idOf(row[Event]), idOf(row[Recording])});
        });
    }
    return uses;
}

} // namespace nsx
