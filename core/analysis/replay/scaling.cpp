#include "core/analysis/replay/scaling.h"

#include "core/analysis/analysis.h"
#include "core/analysis/job_shape.h"
#include "core/base/format.h"
#include "core/base/parallel.h"

#include <set>

namespace nsx {

Scaling scalingOf(const Analysis& analysis, Edits others) {
    std::erase_if(others, [](const Edit& edit) { return edit.kind == Edit::Tp; });
    const Index today = tensorParallelSize(analysis).value_or(1);
    const std::set<Index> distinct = {today, 2, 4, 8};
    const std::vector<Index> sizes(distinct.begin(), distinct.end());
    const std::vector<Prediction> projections = parallelMap(sizes.size(), [&](size_t i) {
        Edits edits = others;
        edits.push_back({Edit::Tp, {}, sizes[i]});
        return sizes[i] == today && others.empty() ? Prediction() : predict(analysis, edits);
    });
    for (const Prediction& projection : projections) {
        if (!projection.refusal.isEmpty())
            return {.refusal = projection.refusal};
    }
    const ClassStats& main = analysis.classes.front();
    const std::optional<double> tokens = tokensOf(*analysis.run, main);
    const double base =
        projections[size_t(std::distance(distinct.begin(), distinct.find(today)))].step.value_or(main.mean);
    const Index stages = analysis.model ? analysis.model->stages : 1;
    Scaling scaling;
    for (size_t i = 0; i < sizes.size(); ++i) {
        const double step = projections[i].step.value_or(main.mean);
        const bool isMeasured = !projections[i].step;
        scaling.points.push_back(
            {sizes[i], step, isMeasured, ratio(base, step), percentOf(base * today, step * sizes[i]),
             tokens ? std::optional(ratio(*tokens * kSecond, step * sizes[i] * stages)) : std::nullopt,
             isMeasured ? std::nullopt : std::optional(projections[i])});
    }
    const auto next = std::find_if(sizes.begin(), sizes.end() - 1, [today](Index size) { return size > today; });
    scaling.assumptions = projections[size_t(next - sizes.begin() - (*next == today ? 1 : 0))].assumptions;
    if (stages > 1)
        scaling.assumptions.prepend(
            fill("The ranks are those of each of the pipeline's %1.", counted(stages, "stage")));
    return scaling;
}

} // namespace nsx
