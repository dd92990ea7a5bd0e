#include "core/analysis/comm/lateness.h"

#include "core/analysis/thresholds.h"
#include "core/base/containers/search.h"

namespace nsx {

LatenessMap latenessMap(const Analysis& analysis) {
    constexpr size_t kMostColumns = 400;
    constexpr Nanos kSlices = 100;
    const Run& run = *analysis.run;
    if (run.collectives.matched.empty())
        return {};
    LatenessMap map = {.isOfSteps = analysis.steps.size() >= thresholds::kFewestSteps};
    const Span bounds = analysis.bounds;
    Spans cells;
    for (size_t i = 0; map.isOfSteps && i < analysis.steps.size(); ++i)
        cells.push_back(analysis.step(analysis.steps[i]).span);
    for (Nanos i = 0; !map.isOfSteps && i < kSlices; ++i)
        cells.push_back(bounds.slice(i, kSlices));
    const size_t perColumn = (cells.size() + kMostColumns - 1) / kMostColumns;
    for (size_t i = 0; i < cells.size(); i += perColumn)
        map.columns.push_back(cells[i].unitedWith(cells[std::min(cells.size(), i + perColumn) - 1]));

    for (const RankId rank : run.workers) {
        std::vector<double> byCell(cells.size());
        size_t cell = 0;
        for (const CommCall& call : run.collectives.calls[rank].list) {
            const Nanos start = run.trace.devices[rank].ops.workStart(call.op);
            cell = gallop(cells, cell, [&](Span span) { return span.end <= start; });
            if (const Collective* collective = run.collectives.of(call);
                collective && cell < cells.size() && cells[cell].contains(start))
                byCell[cell] += double(collective->latenessOf(start));
        }
        map.rankNumbers.push_back(run.trace.devices[rank].number);
        std::vector<double>& row = map.nanos.emplace_back(map.columns.size());
        for (size_t i = 0; i < cells.size(); ++i)
            row[i / perColumn] = std::max(row[i / perColumn], byCell[i]);
    }
    return map;
}

} // namespace nsx
