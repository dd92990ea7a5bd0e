#include "core/timeline/lanes/projection.h"

#include "core/base/groups.h"

namespace nsx {
namespace {

constexpr Span kNothing = {INT64_MAX, INT64_MIN};

struct Projected {
    Span span;
    DerivedEvents::Origin origin;
};

void collect(const Trace& trace, Index threadIndex, std::vector<Span>& spans, std::vector<Projected>& projected) {
    const Thread& thread = trace.threads[threadIndex];
    const auto& domains = trace.processes[thread.process].domains;
    const auto nccl = std::find_if(domains.begin(), domains.end(), [](auto& entry) { return entry.second == "NCCL"; });
    for (Index range = thread.ranges.size(); range-- > 0;) {
        if (const Index parent = thread.ranges.parent[range]; parent != kNone)
            spans[parent] = spans[parent].unitedWith(spans[range]);
    }
    for (Index range = 0; range < thread.ranges.size(); ++range) {
        if (spans[range] != kNothing && (nccl == domains.end() || thread.ranges.domain[range] != nccl->first))
            projected.push_back({spans[range], {threadIndex, range}});
    }
}

} // namespace

std::unique_ptr<DerivedEvents> projectRanges(const Trace& trace, const Rank& rank) {
    Groups<std::vector<Span>> spansByThread;
    for (Index op = 0; op < rank.ops.size(); ++op) {
        const Index range = trace.rangeOf(rank.ops, op);
        if (range == kNone)
            continue;
        std::vector<Span>& spans = spansByThread[rank.ops.thread[op]];
        spans.resize(trace.threads[rank.ops.thread[op]].ranges.size(), kNothing);
        spans[range] = spans[range].unitedWith(rank.ops.span(op));
    }
    std::vector<Projected> projected;
    for (auto& [thread, spans] : spansByThread)
        collect(trace, Index(thread), spans, projected);
    // Stable, so that of two ranges around the same operations the outer stays first.
    std::stable_sort(projected.begin(), projected.end(), [](const Projected& a, const Projected& b) {
        return a.span.start != b.span.start ? a.span.start < b.span.start : a.span.end > b.span.end;
    });

    auto events = std::make_unique<DerivedEvents>();
    for (const Projected& range : projected) {
        events->append(range.span, trace.threads[range.origin.thread].ranges.name[range.origin.index]);
        events->origin.append(range.origin);
    }
    return events;
}

} // namespace nsx
