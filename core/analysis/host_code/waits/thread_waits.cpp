#include "core/analysis/host_code/waits/thread_waits.h"

namespace nsx {
namespace {

HostStalls hostStallsOf(const Run& run) {
    HostStalls stalls(run.trace.threads.size());
    for (const Account& account : run.accounts) {
        for (const Stall& stall : account.stalls) {
            if (stall.cause == Part::Host)
                stalls[stall.thread].push_back(stall.span);
        }
    }
    for (Spans& own : stalls)
        own = unionOf(std::move(own));
    return stalls;
}

bool recordsGil(const Trace& trace, const Process& process) {
    return std::any_of(process.threads.begin(), process.threads.end(), [&](ThreadId id) {
        return !trace.threads[id].gilHolds.empty() || !trace.threads[id].gilWaits.empty();
    });
}

/// Of two that overlap, the earlier keeps the time.
void putInOrder(ThreadWaits& waits) {
    std::stable_sort(waits.begin(), waits.end(), [](auto& a, auto& b) { return a.span.start < b.span.start; });
    Nanos taken = kAllTime.start;
    for (ThreadWait& wait : waits) {
        wait.span.start = std::max(wait.span.start, taken);
        taken = std::max(taken, wait.span.end);
    }
    std::erase_if(waits, [](const ThreadWait& wait) { return wait.span.empty(); });
}

} // namespace

void findThreadWaits(const Run& run, HostCode& code) {
    const Trace& trace = run.trace;
    for (const Process& process : trace.processes)
        addRecordedGilWaits(trace, process, code);
    if (trace.stacks.empty())
        return;
    const HostStalls stalls = hostStallsOf(run);
    for (ThreadId id; id < stalls.size(); ++id) {
        if (stalls[id].empty() || recordsGil(trace, trace.processes[trace.threads[id].process]))
            continue;
        code.threads[id].waits =
            likelyGilWaits(trace, code, id, difference(stalls[id], asleepIn(trace, code, id, stalls[id])));
        putInOrder(code.threads[id].waits);
    }
    addResultWaits(trace, stalls, code);
    for (HostCode::OfThread& thread : code.threads)
        putInOrder(thread.waits);
}

} // namespace nsx
