#include "core/timeline/lanes/range_facts.h"

namespace nsx {

void addStack(const Trace& trace, RangeRef innermost, Facts& facts) {
    constexpr qsizetype kDeepest = 24;
    const Thread& thread = trace.threads[innermost.thread];
    EventId range = innermost.range;
    QStringList stack;
    for (; range != kNone && stack.size() < kDeepest; range = thread.ranges.parent[range])
        stack.prepend(printable(elided(trace.names.text(thread.ranges.name[range]), 80)));
    if (!stack.isEmpty())
        facts.push_back({QT_TR_NOOP("NVTX stack"), (range == kNone ? "" : "… › ") + stack.join(" › ")});
}

void addRange(const Trace& trace, RangeRef ref, Facts& facts) {
    const Thread& thread = trace.threads[ref.thread];
    const auto& domains = trace.processes[thread.process].domains;
    if (const auto domain = domains.find(thread.ranges.domain[ref.range]); domain != domains.end())
        facts.push_back({QT_TR_NOOP("Domain"), printable(domain->second)});
    addStack(trace, {ref.thread, thread.ranges.parent[ref.range]}, facts);
}

} // namespace nsx
