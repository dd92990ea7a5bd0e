#include "core/analysis/stats/kernel_gaps.h"

#include "core/base/largest.h"

#include <queue>

namespace nsx {
namespace {

/// Merges the ranks' kernels by start.
std::optional<KernelGaps> gapsOf(const std::vector<const Rank*>& ranks, Span within, size_t rows) {
    std::vector<EventId> next;
    using Head = std::pair<Nanos, size_t>;
    std::priority_queue<Head, std::vector<Head>, std::greater<>> heads;
    for (const Rank* rank : ranks) {
        next.push_back(rank->ops.firstFrom(within.start));
        if (next.back() < rank->ops.size())
            heads.emplace(rank->ops.start[next.back()], next.size() - 1);
    }
    std::optional<KernelGaps> gaps;
    Largest<Span> longest(rows);
    while (!heads.empty() && heads.top().first < within.end) {
        const size_t rank = heads.top().second;
        heads.pop();
        const Operations& ops = ranks[rank]->ops;
        const Nanos until = std::min(within.end - 1, heads.empty() ? within.end : heads.top().first);
        EventId& op = next[rank];
        for (; op < ops.size() && ops.start[op] <= until; ++op) {
            if (!ops.isKernel(op))
                continue;
            if (!gaps)
                gaps = {ranks[rank]->deviceId, {ops.start[op], ops.start[op]}};
            if (const Span gap = {gaps->window.end, ops.start[op]}; !gap.empty())
                longest.offer(gap.length(), gap);
            gaps->busy += ops.span(op).overlap({gaps->window.end, kAllTime.end});
            gaps->window.end = std::max(gaps->window.end, ops.end[op]);
        }
        if (op < ops.size())
            heads.emplace(ops.start[op], rank);
    }
    if (gaps)
        gaps->longest = longest.take();
    return gaps;
}

} // namespace

std::vector<KernelGaps> kernelGaps(const Trace& trace, const Spans& spans, size_t rows) {
    std::map<int, std::vector<const Rank*>> byDevice;
    for (const Rank& rank : trace.ranks())
        byDevice[rank.deviceId].push_back(&rank);
    std::vector<KernelGaps> devices;
    for (const auto& entry : byDevice) {
        if (auto gaps = gapsOf(entry.second, {spans.front().start, spans.back().end}, rows))
            devices.push_back(std::move(*gaps));
    }
    return devices;
}

} // namespace nsx
