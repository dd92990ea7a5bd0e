#include "core/timeline/lanes/range_facts.h"

namespace nsx {

void addStack(const Trace& trace, const Thread& thread, EventId range, Facts& facts) {
    constexpr qsizetype kDeepest = 24;
    QStringList stack;
    for (; range != kNone && stack.size() < kDeepest; range = thread.ranges.parent[range])
        stack.prepend(printable(elided(trace.names.text(thread.ranges.name[range]), 80)));
    if (!stack.isEmpty())
        facts.push_back({QT_TR_NOOP("NVTX stack"), (range == kNone ? "" : "… › ") + stack.join(" › ")});
}

void addRange(const Trace& trace, const Thread& thread, EventId range, Facts& facts) {
    const auto& domains = trace.processes[thread.process].domains;
    if (const auto domain = domains.find(thread.ranges.domain[range]); domain != domains.end())
        facts.push_back({QT_TR_NOOP("Domain"), printable(domain->second)});
    addStack(trace, thread, thread.ranges.parent[range], facts);
}

} // namespace nsx
