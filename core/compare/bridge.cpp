#include "core/compare/bridge.h"

#include "core/analysis/stats/kernel_stats.h"
#include "core/base/parallel.h"
#include "core/compare/noise.h"

#include <cmath>

namespace nsx {
namespace {

/// One run's side of a bridge, for a mean step of a mean rank.
struct Side {
    Budget budget;
    double divisor = 1;
    std::map<std::tuple<Part, QString, Role>, Totals> items;
    bool hasRoles = false;
};

uint64_t keyOf(Part part, uint32_t name, Role role = Role::Other) {
    return pairKey(uint32_t(role) << 8 | uint32_t(part), name);
}

/// Keyed by part, by role, and by a kernel's name or a range's family. Overlaps go where the ledger gives them.
Groups<Totals> itemsOf(const Run& run, RankId rank, const Spans& spans) {
    Groups<Totals> items;
    const Operations& ops = run.trace.devices[rank].ops;
    Nanos computeEnd = kAllTime.start;
    Nanos commEnd = kAllTime.start;
    for (EventId op; op < ops.size(); ++op) {
        const Part category = run.traits.category(ops.name[op]);
        if (category == Part::Copy)
            continue;
        const Role role = run.layers[rank].roles[op];
        Nanos& end = isCompute(category) ? computeEnd : commEnd;
        const Span own = {std::max(end, ops.workStart(op)), std::max(end, ops.end[op])};
        end = own.end;
        const auto add = [&](Span piece, Part part) {
            if (isCompute(part) == isCompute(category))
                items[keyOf(part, ops.name[op], role)].total += piece.length();
        };
        forEachOverlap(spans, own, [&](Span piece) {
            items[keyOf(category, ops.name[op], role)].count += piece.start == own.start ? 1 : 0;
            if (isCompute(category))
                add(piece, category);
            else
                run.ledger(rank).forEach(piece, add);
        });
    }
    forEachStall(run.accounts[rank].stalls, spans, [&](const Stall& stall, Span piece) {
        items[keyOf(stall.cause, run.blamedFamily(stall))].total += piece.length();
    });
    return items;
}

Side sideOf(const Analysis& analysis, const ClassStats* steps) {
    const Run& run = *analysis.run;
    Side side = {budgetOf(analysis, steps), std::max(1.0, double(steps ? steps->shares : int64_t(run.workers.size())))};
    auto spans = steps ? decltype(analysis.spans)(analysis.spans.size()) : analysis.spans;
    for (size_t i = 0; steps && i < steps->steps.size(); ++i) {
        for (const Step::Share& share : analysis.step(steps->steps[i]).shares)
            spans[share.rank].push_back(share.span);
    }
    for (const Groups<Totals>& items : parallelMap(run.workers.size(), [&](size_t i) {
             return itemsOf(run, run.workers[i], unionOf(spans[run.workers[i]]));
         })) {
        for (const auto& [key, totals] : items) {
            const auto part = Part(highOf(key) & 0xff);
            const QString name = isIdle(part) ? run.traits.families().text(FamilyId(lowOf(key)))
                                              : run.trace.names.text(NameId(lowOf(key)));
            side.items[{part, name, Role(highOf(key) >> 8)}].add(totals);
            side.hasRoles |= Role(highOf(key) >> 8) == Role::Qkv;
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

/// One part's items in both runs: by name or, with `byRole`, the products by their role.
std::vector<Bridge::Item> pairItems(Part part, const Side& a, const Side& b, bool byRole) {
    struct Sums {
        Totals totals;
        Nanos longest = 0;
        QString kernel;
    };
    std::map<std::pair<QString, std::optional<Role>>, std::array<Sums, 2>> sums;
    for (const Side* side : {&a, &b}) {
        for (auto item = side->items.lower_bound({part, {}, {}});
             item != side->items.end() && std::get<Part>(item->first) == part; ++item) {
            const auto& [itsPart, name, role] = item->first;
            const bool isPlaced = byRole && isProduct(role);
            Sums& sum =
                sums[{isPlaced ? QString() : name, isPlaced ? std::optional(role) : std::nullopt}][side == &a ? 0 : 1];
            sum.totals.add(item->second);
            if (isPlaced && item->second.total > sum.longest)
                sum = {sum.totals, item->second.total, name};
        }
    }
    std::vector<Bridge::Item> items;
    for (const auto& [key, sum] : sums) {
        const auto& [name, role] = key;
        const EventFilter events =
            role ? EventFilter{EventFilter::OfRole, roleKey(*role), part, *role}
                 : EventFilter{isIdle(part) ? EventFilter::Family : EventFilter::Name, name, part};
        items.push_back({events,
                         {double(sum[0].totals.total) / a.divisor, double(sum[1].totals.total) / b.divisor},
                         {double(sum[0].totals.count) / a.divisor, double(sum[1].totals.count) / b.divisor},
                         sum[0].kernel,
                         sum[1].kernel});
    }
    sortByChange(items);
    return items;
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
    const auto sampleOf = [](const ClassStats& stats) {
        return StepSample{stats.mean, stats.deviation, stats.steps.size()};
    };
    return candidateSteps ? noiseMargin(sampleOf(*baselineSteps), sampleOf(*candidateSteps)) : 0;
}

Bridge buildBridge(const Analysis& baseline, const ClassStats* baselineSteps, const Analysis& candidate,
                   const ClassStats* candidateSteps) {
    const Side a = sideOf(baseline, baselineSteps);
    const Side b = sideOf(candidate, candidateSteps);
    const auto both = [&](Nanos inA, Nanos inB) { return Pair{double(inA) / a.divisor, double(inB) / b.divisor}; };
    Bridge bridge = {baselineSteps, candidateSteps, both(a.budget.total(), b.budget.total())};
    for (const Part part : kParts) {
        if (a.budget[part] == 0 && b.budget[part] == 0)
            continue;
        bridge.sections.push_back({part, both(a.budget[part], b.budget[part]), pairItems(part, a, b, false),
                                   pairItems(part, a, b, a.hasRoles && b.hasRoles)});
    }
    sortByChange(bridge.sections);
    return bridge;
}

} // namespace nsx
