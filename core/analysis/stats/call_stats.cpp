#include "core/analysis/stats/call_stats.h"

#include "core/analysis/stats/grouped_sums.h"
#include "core/analysis/thresholds.h"
#include "core/base/parallel.h"

#include <mutex>

namespace nsx {
namespace {

CallStats threadStats(const Run& run, const Thread& thread, const Spans& spans) {
    CallStats stats;
    GroupedSums<Durations> byName;
    Nanos lastLaunchEnd = kAllTime.end;
    const Calls& calls = thread.calls;
    calls.forEachClipped(spans, [&](EventId call, Nanos time) {
        const NameId name = calls.name[call];
        byName.add(name, time);
        if (const CallKind kind = run.traits.callKind(name); !launchesKernels(kind) && kind != CallKind::Enqueue)
            return;
        if (const Span gap = {lastLaunchEnd, calls.start[call]}; gap.length() > thresholds::kLauncherGap)
            stats.launcherGaps.add(overlapWith(spans, gap));
        lastLaunchEnd = calls.end[call];
    });
    stats.cuda = byName.take();
    thread.libraryCalls.forEachClipped(
        spans, [&](EventId i, Nanos time) { stats.libraries[thread.libraryCalls.name[i]].add(time); });
    thread.osCalls.forEachClipped(spans, [&](EventId i, Nanos time) { stats.os[thread.osCalls.name[i]].add(time); });
    return stats;
}

} // namespace

CallStats callStats(const Run& run, const Spans& spans) {
    CallStats all;
    std::mutex mutex;
    // Sums do not depend on their order, and every table sorts by value and then by key.
    parallelFor(run.trace.threads.size(), [&](size_t i) {
        const Thread& thread = run.trace.threads[i];
        const CallStats stats = threadStats(run, thread, spans);
        const std::lock_guard lock(mutex);
        for (const auto& [name, durations] : stats.cuda)
            all.cudaByProcess[pairKey(thread.process, NameId(name))].add(durations.totals());
        for (const auto groups : {&CallStats::cuda, &CallStats::libraries, &CallStats::os}) {
            for (const auto& [name, durations] : stats.*groups)
                (all.*groups)[name].add(durations);
        }
        all.launcherGaps.add(stats.launcherGaps);
    });
    return all;
}

} // namespace nsx
