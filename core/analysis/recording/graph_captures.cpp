#include "core/analysis/recording/graph_captures.h"

namespace nsx {

Spans graphCaptures(const Trace& trace, const NameTraits& traits, const Process& process) {
    std::vector<Span> captures;
    for (const ThreadId thread : process.threads) {
        const Calls& calls = trace.threads[thread].calls;
        std::vector<Nanos> begun;
        for (EventId call; call < calls.size(); ++call) {
            const CallKind kind = traits.callKind(calls.name[call]);
            if (kind == CallKind::BeginCapture) {
                begun.push_back(calls.start[call]);
            } else if (kind == CallKind::EndCapture) {
                captures.push_back({begun.empty() ? trace.extent.start : begun.back(), calls.end[call]});
                begun.resize(begun.empty() ? 0 : begun.size() - 1);
            }
        }
        if (!begun.empty())
            captures.push_back({begun.front(), trace.extent.end});
    }
    return unionOf(std::move(captures));
}

} // namespace nsx
