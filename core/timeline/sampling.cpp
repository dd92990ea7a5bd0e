#include "core/timeline/sampling.h"

#include <array>

namespace nsx {
namespace {

/// Returns the first column that was not fetched.
int prefetchColumns(const Row& row, const PixelGrid& grid, int x, Nanos slack) {
    std::array<Nanos, 32> edges = {};
    for (Nanos& edge : edges)
        edge = grid.timeAt(++x);
    row.prefetch(edges, slack);
    return x;
}

} // namespace

RowSample sampleRow(const Row& row, const PixelGrid& grid) {
    RowSample sample;
    const double wide = kFoldWidth * grid.nanosPerPixel();
    const Nanos viewEnd = grid.timeAt(grid.width());
    size_t position = row.firstReaching(grid.timeAt(0));

    // With few events a column, reading them is sequential, which the processor foresees by itself.
    const size_t eventsAColumn = (row.firstFrom(viewEnd, position) - position) / size_t(grid.width());
    const bool isCrowded = eventsAColumn >= 16;
    int fetched = 0;
    // Where a column holds many blocks of events, the one at its edge is shared out by time instead of being read.
    constexpr int kFewestBlocks = 3;
    const auto slack = Nanos(grid.nanosPerPixel() / kFewestBlocks);
    std::optional<Row::Cut> cut;

    for (int x = 0; position < row.size() && x < grid.width();) {
        const Span next = cut ? Span{cut->start, cut->start} : row.span(position);
        if (next.start >= viewEnd)
            break;
        if (double(next.length()) >= wide) {
            sample.wide.push_back(row.event(position++));
            continue;
        }
        const Span column = grid.column(x);
        if (next.start >= column.end) {
            x = std::max(x + 1, int(grid.x(next.start)) - 1);
            continue;
        }
        if (isCrowded && !cut && x >= fetched)
            fetched = prefetchColumns(row, grid, x, slack);
        // Only the first of a column's events can start before it, and only the last can end after it.
        Nanos busy = cut ? -cut->busy : std::min<Nanos>(0, next.start - column.start);
        cut = isCrowded && x + 1 < grid.width()
                  ? row.cutNear(column.end, slack, eventsAColumn / kFewestBlocks, position)
                  : std::nullopt;
        size_t last = cut ? cut->position : row.firstFrom(column.end, position);
        if (!cut && double(row.span(last - 1).length()) >= wide)
            --last;
        const Nanos overhang = cut ? 0 : std::max<Nanos>(0, row.span(last - 1).end - column.end);
        const Row::Summary summary = row.summarize(position, last);
        busy += summary.busy + (cut ? cut->busy : -overhang);
        sample.dense.push_back({x, float(double(busy) / double(std::max<Nanos>(1, column.length()))), summary.longest});
        position = overhang > 0 ? last - 1 : last;
        ++x;
    }
    // An event that starts in the last column may be a wide one.
    if (position < row.size() && row.span(position).start < viewEnd && double(row.span(position).length()) >= wide)
        sample.wide.push_back(row.event(position));
    return sample;
}

std::optional<RowHit> hitRow(const Row& row, const PixelGrid& grid, int x) {
    for (const int reach : {0, 2}) {
        const Nanos start = grid.timeAt(x - reach);
        const Span span = {start, std::max(start + 1, grid.timeAt(x + 1 + reach))};
        const size_t first = row.firstReaching(span.start);
        const size_t last = row.firstFrom(span.end, first);
        if (first < last)
            return RowHit{row.summarize(first, last).longest, last - first,
                          double(row.busyTime(span)) / double(span.length())};
    }
    return std::nullopt;
}

} // namespace nsx
