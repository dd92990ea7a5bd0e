#include "core/analysis/recording_start.h"

namespace nsx {

Nanos recordingStart(const Trace& trace, const Rank& rank) {
    const Index file = trace.processes[rank.process].file;
    Nanos first = rank.ops.start[0];
    for (const Thread& thread : trace.threads) {
        if (trace.processes[thread.process].file != file)
            continue;
        Thread::forEachList(
            thread, [&](const Events& events) { first = events.empty() ? first : std::min(first, events.start[0]); });
    }
    return first;
}

} // namespace nsx
