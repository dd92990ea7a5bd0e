#include "core/compare/sweep/sweep_tasks.h"

#include "core/compare/sweep/scaling_limit.h"

namespace nsx {
namespace {

using Row = Sweep::Row;

void addFaults(std::vector<Task>& tasks, const std::vector<const Row*>& best) {
    std::vector<std::pair<const Row*, const RunSummary::Fault*>> faults;
    for (const Row* row : best) {
        for (const auto* list : {&row->run.findings, &row->run.opportunities}) {
            for (const RunSummary::Fault& fault : *list) {
                if (fault.percent || row->run.opportunities.empty())
                    faults.emplace_back(row, &fault);
            }
        }
    }
    std::stable_sort(faults.begin(), faults.end(),
                     [](auto& a, auto& b) { return a.second->percent > b.second->percent; });
    QSet<QString> kinds;
    for (const auto& [row, fault] : faults) {
        if (tasks.size() < kMostTasks && !kinds.contains(fault->kind)) {
            tasks.push_back({fault->percent ? fill("%1 in %2 (up to %3 of its time).", fault->title, row->label(),
                                                   formatPercent(*fault->percent))
                                            : fill("Make the GPU's own work in %1 cheaper.", row->label()),
                             fault->advice.mid(0, 2).join(' ')});
        }
        kinds << fault->kind;
    }
}

} // namespace

std::vector<Task> sweepTasks(const Sweep& sweep) {
    if (!sweep.fastest)
        return {};
    const Row& fastest = sweep.rows[*sweep.fastest];
    const Row& cheapest = sweep.cheapest && !isAlsoCheapest(sweep, fastest) ? sweep.rows[*sweep.cheapest] : fastest;
    std::vector<Task> tasks;
    if (&cheapest != &fastest && fastest.yield && !areEquallyFast(cheapest, fastest)) {
        tasks.push_back({fill("Run %1 where each answer must be quick, and %2 where cost counts.", fastest.label(),
                              cheapest.label()),
                         fill("The second does %1 as much on each GPU, and its %2 takes %3 as long.",
                              formatFactor(ratio(cheapest.yield.value_or(0), *fastest.yield)), stepNoun(sweep.kind),
                              formatFactor(cheapest.step() / fastest.step()))});
    } else if (sweep.differsInSpeed && !areEquallyFast(cheapest, sweep.rows[sweep.reference])) {
        tasks.push_back({fill("Keep what %1 does.", cheapest.label()),
                         fill("No other run is faster%1.", sweep.cheapest ? " or cheaper" : "")});
    }
    if (const std::optional<ScalingLimit> limit = scalingLimitOf(sweep); limit && limit->stops) {
        tasks.push_back(
            {fill("Go beyond %1 only where the speed is worth the price.", counted(limit->from.gpus(), "GPU")),
             fill("A comparison of %1 with %2 shows what the further ones lose, kernel by kernel.", limit->from.label(),
                  limit->to.label())});
    }
    addFaults(tasks, &cheapest == &fastest ? std::vector{&fastest} : std::vector{&fastest, &cheapest});
    return tasks;
}

} // namespace nsx
