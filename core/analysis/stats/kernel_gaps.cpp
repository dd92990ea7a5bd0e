#include "core/analysis/stats/kernel_gaps.h"

#include "core/base/containers/largest.h"

#include <queue>

namespace nsx {
namespace {

/// Merges the ranks' kernels by start.
void addGaps(const std::vector<const Rank*>& ranks, Span within, KernelGaps& gaps, Largest<Span>& longest) {
    std::vector<EventId> next;
    using Head = std::pair<Nanos, size_t>;
    std::priority_queue<Head, std::vector<Head>, std::greater<>> heads;
    for (const Rank* rank : ranks) {
        next.push_back(rank->ops.firstFrom(within.start));
        if (next.back() < rank->ops.size())
            heads.emplace(rank->ops.start[next.back()], next.size() - 1);
    }
    std::optional<Span> window;
    while (!heads.empty() && heads.top().first < within.end) {
        const size_t rank = heads.top().second;
        heads.pop();
        const Operations& ops = ranks[rank]->ops;
        const Nanos until = std::min(within.end - 1, heads.empty() ? within.end : heads.top().first);
        EventId& op = next[rank];
        for (; op < ops.size() && ops.start[op] <= until; ++op) {
            if (!ops.isKernel(op))
                continue;
            if (!window)
                window = {ops.start[op], ops.start[op]};
            if (const Span gap = {window->end, ops.start[op]}; !gap.empty())
                longest.offer(gap.length(), gap);
            gaps.busy += ops.span(op).overlap({window->end, within.end});
            window->end = std::clamp(ops.end[op], window->end, within.end);
        }
        if (op < ops.size())
            heads.emplace(ops.start[op], rank);
    }
    if (window)
        gaps.windows.push_back(*window);
}

} // namespace

std::vector<KernelGaps> kernelGaps(const Trace& trace, const Spans& spans, size_t rows) {
    std::map<std::pair<QString, int>, std::vector<const Rank*>> byGpu;
    for (const Rank& rank : trace.ranks())
        byGpu[trace.gpuIdentity(rank)].push_back(&rank);
    std::vector<KernelGaps> devices;
    for (const auto& entry : byGpu) {
        KernelGaps gaps = {entry.second.front()};
        Largest<Span> longest(rows);
        for (const Span span : spans)
            addGaps(entry.second, span, gaps, longest);
        gaps.longest = longest.take();
        if (!gaps.windows.empty())
            devices.push_back(std::move(gaps));
    }
    std::sort(devices.begin(), devices.end(), [](const KernelGaps& a, const KernelGaps& b) {
        return std::pair(a.rank->deviceId, a.rank->number) < std::pair(b.rank->deviceId, b.rank->number);
    });
    return devices;
}

} // namespace nsx
