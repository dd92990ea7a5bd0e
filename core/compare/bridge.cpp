#include "core/compare/bridge.h"

#include "core/analysis/stats/kernel_stats.h"
#include "core/base/parallel.h"

#include <cmath>

namespace nsx {
namespace {

/// One run's side of a bridge, for a mean step of a mean rank.
struct Side {
    Budget budget;
    double divisor = 1;
    std::map<std::pair<Part, QString>, Totals> items;
};

/// Keyed by part and by a kernel's name or a range's family. Overlaps go where the ledger gives them.
Groups<Totals> itemsOf(const Run& run, RankId rank, const Spans& spans) {
    Groups<Totals> items;
    const Operations& ops = run.trace.devices[rank].ops;
    Nanos computeEnd = kAllTime.start;
    Nanos commEnd = kAllTime.start;
    for (EventId op; op < ops.size(); ++op) {
        const Part category = run.traits.category(ops.name[op]);
        if (category == Part::Copy)
            continue;
        Nanos& end = isCompute(category) ? computeEnd : commEnd;
        const Span own = {std::max(end, ops.workStart(op)), std::max(end, ops.end[op])};
        end = own.end;
        const auto add = [&](Span piece, Part part) {
            if (isCompute(part) == isCompute(category))
                items[pairKey(uint32_t(part), ops.name[op])].total += piece.length();
        };
        forEachOverlap(spans, own, [&](Span piece) {
            items[pairKey(uint32_t(category), ops.name[op])].count += piece.start == own.start ? 1 : 0;
            if (isCompute(category))
                add(piece, category);
            else
                run.ledger(rank).forEach(piece, add);
        });
    }
    forEachStall(run.accounts[rank].stalls, spans, [&](const Stall& stall, Span piece) {
        items[pairKey(uint32_t(stall.cause), run.blamedFamily(stall))].total += piece.length();
    });
    return items;
}

Side sideOf(const Analysis& analysis, const ClassStats* steps) {
    const Run& run = *analysis.run;
    Side side = {steps ? steps->budget : analysis.total,
                 std::max(1.0, double(steps ? steps->shares : int64_t(run.workers.size())))};
    auto spans = steps ? decltype(analysis.spans)(analysis.spans.size()) : analysis.spans;
    for (size_t i = 0; steps && i < steps->steps.size(); ++i) {
        for (const Step::Share& share : analysis.step(steps->steps[i]).shares)
            spans[share.rank].push_back(share.span);
    }
    for (const Groups<Totals>& items : parallelMap(run.workers.size(), [&](size_t i) {
             return itemsOf(run, run.workers[i], unionOf(spans[run.workers[i]]));
         })) {
        for (const auto& [key, totals] : items) {
            const auto part = Part(highOf(key));
            const QString name = isIdle(part) ? run.traits.families().text(FamilyId(lowOf(key)))
                                              : run.trace.names.text(NameId(lowOf(key)));
            side.items[{part, name}].add(totals);
        }
    }
    return side;
}

template <typename Entry>
void sortByChange(std::vector<Entry>& entries) {
    std::stable_sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
        return std::abs(a.time.delta()) > std::abs(b.time.delta());
    });
}

} // namespace

QString Bridge::basis() const {
    if (!candidateSteps)
        return "window";
    return stepClassKey(candidateSteps->kind == baselineSteps->kind ? candidateSteps->kind : StepClass::Common);
}

QString Bridge::noun() const {
    if (!candidateSteps)
        return "run";
    return stepNoun(candidateSteps->kind == baselineSteps->kind ? candidateSteps->kind : StepClass::Common);
}

Pair Bridge::sum(bool (*isIncluded)(Part)) const {
    Pair total;
    for (const Section& section : sections) {
        total.baseline += isIncluded(section.part) ? section.time.baseline : 0;
        total.candidate += isIncluded(section.part) ? section.time.candidate : 0;
    }
    return total;
}

double Bridge::margin() const {
    if (!candidateSteps)
        return 0;
    const auto variance = [](const ClassStats& stats) {
        return stats.deviation * stats.deviation / double(stats.steps.size());
    };
    const double freedom =
        std::max(1.0, double(std::min(baselineSteps->steps.size(), candidateSteps->steps.size())) - 1);
    // Student's t, to within 4% from two degrees of freedom on.
    const double t = 1.96 + 2.37 / freedom + 4.4 / (freedom * freedom);
    return t * std::sqrt(variance(*baselineSteps) + variance(*candidateSteps));
}

Bridge buildBridge(const Analysis& baseline, const ClassStats* baselineSteps, const Analysis& candidate,
                   const ClassStats* candidateSteps) {
    const Side a = sideOf(baseline, baselineSteps);
    const Side b = sideOf(candidate, candidateSteps);
    const auto both = [&](Nanos inA, Nanos inB) { return Pair{double(inA) / a.divisor, double(inB) / b.divisor}; };
    std::map<std::pair<Part, QString>, std::pair<Totals, Totals>> items;
    for (const auto& [key, totals] : a.items)
        items[key].first = totals;
    for (const auto& [key, totals] : b.items)
        items[key].second = totals;

    Bridge bridge = {baselineSteps, candidateSteps, both(a.budget.total(), b.budget.total())};
    for (const Part part : kParts) {
        if (a.budget[part] == 0 && b.budget[part] == 0)
            continue;
        Bridge::Section section = {part, both(a.budget[part], b.budget[part])};
        for (auto item = items.lower_bound({part, {}}); item != items.end() && item->first.first == part; ++item) {
            const auto& [inA, inB] = item->second;
            section.items.push_back({{isIdle(part) ? EventFilter::Family : EventFilter::Name, item->first.second, part},
                                     both(inA.total, inB.total),
                                     both(inA.count, inB.count)});
        }
        sortByChange(section.items);
        bridge.sections.push_back(std::move(section));
    }
    sortByChange(bridge.sections);
    return bridge;
}

} // namespace nsx
