#include "core/compare/sweep/sweep_verdict.h"

#include "core/compare/sweep/series.h"

namespace nsx {
namespace {

using Row = Sweep::Row;

QString nameOf(const Row& row) {
    return named(row.run.name);
}

QString gpusOf(const Row& row) {
    return counted(row.gpus(), "GPU");
}

/// Where a series first gains too little or, if it never does, its two ends.
struct ScalingLimit {
    const Row& from;
    const Row& to;
    bool stops = false;
    QStringList others; ///< Where the series that end elsewhere do.

    /// The last run whose GPUs pay.
    const Row& last() const { return stops ? from : to; }
    std::vector<ShareChange> losses() const {
        return excessOver(from, workRatio(from, to) * from.gpus() / to.gpus(), to);
    }
};

ScalingLimit limitOf(const Sweep& sweep, const Sweep::Series& series) {
    const auto gainsEnough = [&](size_t a, size_t b) {
        const Row& from = sweep.rows[a];
        const Row& to = sweep.rows[b];
        return gainOf(from, to) >=
               std::pow(thresholds::kScalingStopsFactor, std::log2(double(to.gpus()) / from.gpus()));
    };
    // One bad run does not stop it, if a later one makes up for that.
    for (auto from = series.begin(); from + 1 != series.end(); ++from) {
        if (std::none_of(from + 1, series.end(), [&](size_t to) { return gainsEnough(*from, to); }))
            return {sweep.rows[*from], sweep.rows[from[1]], true};
    }
    return {sweep.rows[series.front()], sweep.rows[series.back()]};
}

/// Of the longest series. Ranks that share a GPU take turns on it, so theirs says nothing.
std::optional<ScalingLimit> scalingLimitOf(const Sweep& sweep) {
    std::optional<ScalingLimit> first;
    for (const Sweep::Series& series : sweep.series) {
        if (std::any_of(series.begin(), series.end(), [&](size_t i) { return sweep.rows[i].run.sharesGpus; }))
            continue;
        const ScalingLimit limit = limitOf(sweep, series);
        if (!first)
            first.emplace(limit);
        else if (limit.last().gpus() != first->last().gpus() &&
                 (limit.stops || limit.last().gpus() > first->last().gpus()))
            first->others << fill("%1 %2 for %3", limit.stops ? "stops at" : "holds up to", gpusOf(limit.last()),
                                  nameOf(limit.last()));
    }
    return first;
}

/// The largest of `changes`, and the next too unless the first is most of all that grew.
std::vector<ShareChange> mainOf(std::vector<ShareChange> changes) {
    std::erase_if(changes, [](const ShareChange& change) { return change.time <= 0; });
    double all = 0;
    for (const ShareChange& change : changes)
        all += change.time;
    changes.resize(std::min<size_t>(changes.size(), !changes.empty() && 2 * changes[0].time > all ? 1 : 2));
    return changes;
}

QString lossNoun(const ShareChange& loss) {
    return loss.share->isIncluded == isCompute ? "poorly split compute" : loss.share->noun;
}

QString scalingClause(const ScalingLimit& limit) {
    QStringList causes;
    for (const ShareChange& loss : mainOf(limit.losses()))
        causes << lossNoun(loss);
    const QString scaling =
        limit.others.isEmpty() ? "scaling" : fill("for work like %1, scaling", nameOf(limit.last()));
    if (limit.stops)
        return fill("%1 stops at %2, mostly because of %3", scaling, gpusOf(limit.from), listed(causes));
    const double efficiency = efficiencyOf(limit.from, limit.to);
    return fill("%1 holds up to %2 at %3 efficiency", scaling, gpusOf(limit.to), formatPercent(efficiency)) +
           (efficiency < thresholds::kNearIdealPercent ? ", and loses most to " + listed(causes) : QString());
}

QString scalingEvidence(const ScalingLimit& limit) {
    const double gain = gainOf(limit.from, limit.to);
    const double ideal = double(limit.to.gpus()) / limit.from.gpus();
    QStringList losses;
    for (const ShareChange& loss : limit.losses()) {
        if (losses.size() < 3 && percentOf(loss.time, limit.to.step()) >= thresholds::kNoChangePercent)
            losses << fill("%1 to %2", formatDuration(loss.time), lossNoun(loss));
    }
    return fill("%1 gives %2 the throughput of %3 on %4× the GPUs%5.", nameOf(limit.to), formatFactor(gain),
                nameOf(limit.from), QString::number(ideal, 'g', 3),
                losses.isEmpty() || gain >= ideal ? QString() : ": a step loses " + listed(losses));
}

/// "`b` is 2.00× faster than the reference, mostly by less idle time."
QString againstReference(const Sweep& sweep, const Row& row) {
    const Row& reference = sweep.rows[sweep.reference];
    const bool isFaster = row.step() < reference.step();
    QStringList causes;
    for (const ShareChange& change : mainOf(isFaster ? excessOver(row, 1, reference) : excessOver(reference, 1, row)))
        causes << change.share->noun;
    return fill("A step of %1 is %2 %3 than the reference's, mostly through %4 %5.", nameOf(row),
                formatFactor(isFaster ? reference.step() / row.step() : row.step() / reference.step()),
                isFaster ? "faster" : "slower", isFaster ? "less" : "more", listed(causes));
}

QStringList asFastAs(const Sweep& sweep, size_t place) {
    QStringList names;
    for (const size_t i : sweep.ranked()) {
        if (i != place && areEquallyFast(sweep.rows[i], sweep.rows[place]))
            names << nameOf(sweep.rows[i]);
    }
    return names;
}

size_t slowestOf(const Sweep& sweep) {
    const std::vector<size_t> ranked = sweep.ranked();
    return *std::max_element(ranked.begin(), ranked.end(),
                             [&](size_t a, size_t b) { return sweep.rows[a].step() < sweep.rows[b].step(); });
}

/// Whether no other run is measurably cheaper.
bool isAlsoCheapest(const Sweep& sweep, const Row& row) {
    return sweep.cheapest && areEquallyCheap(row, sweep.rows[*sweep.cheapest]);
}

QString yieldText(const Sweep& sweep, const Row& row) {
    return formatNumber(row.yield.value_or(0)) + ' ' + yieldTitle(sweep.unit).english();
}

QString bestClause(const Sweep& sweep, size_t fastestPlace) {
    const Row& fastest = sweep.rows[fastestPlace];
    const Row* cheapest = sweep.cheapest ? &sweep.rows[*sweep.cheapest] : nullptr;
    const QString step = formatDuration(fastest.step()) + ' ' + aStepOf(sweep.kind);
    if (!sweep.differsInSpeed) {
        const Row& slowest = sweep.rows[slowestOf(sweep)];
        return (areNear(slowest.step(), fastest.step())
                    ? fill("No run is measurably faster than the others, at about %1", step)
                    : fill("The steps are too few or too uneven to tell which run is fastest (from %1 to %2)",
                           formatDuration(fastest.step()), formatDuration(slowest.step()))) +
               (cheapest && sweep.differsInCost
                    ? fill(", and %1 is best for cost (%2)", nameOf(*cheapest), yieldText(sweep, *cheapest))
                    : QString());
    }
    if (isAlsoCheapest(sweep, fastest)) {
        return fill("%1 is best for both latency and cost, at %2", nameOf(fastest), step) +
               (sweep.unit == Sweep::Unit::Steps ? QString() : " and " + yieldText(sweep, fastest));
    }
    return fill("%1 is best for latency (%2)", nameOf(fastest), step) +
           (cheapest ? fill(" and %1 for cost (%2)", nameOf(*cheapest), yieldText(sweep, *cheapest)) : QString());
}

QString outlookOf(const Sweep& sweep, size_t fastest, const std::optional<ScalingLimit>& limit) {
    QStringList sentences;
    if (limit) {
        sentences << scalingEvidence(*limit);
        if (!limit->others.isEmpty())
            sentences << fill("Scaling %1.", listed(limit->others, 3));
    } else {
        for (const size_t i : {fastest, slowestOf(sweep)}) {
            if (!areEquallyFast(sweep.rows[i], sweep.rows[sweep.reference]))
                sentences << againstReference(sweep, sweep.rows[i]);
        }
    }
    if (const QStringList ties = asFastAs(sweep, fastest); !ties.isEmpty() && sweep.differsInSpeed)
        sentences << fill("Within the noise, %1 %2 as fast as %3.", listed(ties, 4), ties.size() == 1 ? "is" : "are",
                          nameOf(sweep.rows[fastest]));
    return sentences.join(' ');
}

QString contextOf(const Sweep& sweep) {
    const auto count = [&](bool (*holds)(const RunSummary&)) {
        return std::count_if(sweep.rows.begin(), sweep.rows.end(), [&](const Row& row) { return holds(row.run); });
    };
    QStringList parts(counted(int64_t(sweep.rows.size()), "run"));
    if (const auto modelled = count([](const RunSummary& run) { return run.isModelled; }))
        parts << fill("%1 modelled", size_t(modelled) == sweep.rows.size() ? "all" : formatCount(modelled));
    if (const auto failed = count([](const RunSummary& run) { return !run.error.isEmpty(); }))
        parts << fill("%1 not read", formatCount(failed));
    if (const auto waiting = count([](const RunSummary& run) { return run.isWaiting(); }))
        parts << fill("%1 still to be read", formatCount(waiting));
    return parts.join(", ") + '.' +
           (sweep.fastest ? fill(" The reference is %1.", nameOf(sweep.rows[sweep.reference])) : QString());
}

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
            tasks.push_back({fault->percent ? fill("%1 in %2 (up to %3 of its time).", fault->title, nameOf(*row),
                                                   formatPercent(*fault->percent))
                                            : fill("Make the GPU's own work in %1 cheaper.", nameOf(*row)),
                             fault->advice.mid(0, 2).join(' ')});
        }
        kinds << fault->kind;
    }
}

} // namespace

Verdict sweepVerdict(const Sweep& sweep) {
    if (!sweep.fastest) {
        const std::vector<size_t> ranked = sweep.ranked();
        if (std::any_of(sweep.rows.begin(), sweep.rows.end(), [](const Row& row) { return row.run.isWaiting(); }))
            return {"Reading the first runs…", {}, contextOf(sweep)};
        if (ranked.empty())
            return {"No run has steps to compare.", {}, contextOf(sweep)};
        const Row& only = sweep.rows[ranked.front()];
        return {fill("Only %1 has steps to compare, at %2 %3.", nameOf(only), formatDuration(only.step()),
                     aStepOf(only.steps.kind)),
                only.run.headline, contextOf(sweep)};
    }
    const std::optional<ScalingLimit> limit = scalingLimitOf(sweep);
    Verdict verdict = {bestClause(sweep, *sweep.fastest) + (limit ? "; " + scalingClause(*limit) : QString()) + '.',
                       outlookOf(sweep, *sweep.fastest, limit), contextOf(sweep)};
    verdict.figures.push_back({formatDuration(sweep.rows[*sweep.fastest].step()), "best " + stepNoun(sweep.kind)});
    if (sweep.cheapest && sweep.unit != Sweep::Unit::Steps)
        verdict.figures.push_back(
            {formatNumber(sweep.rows[*sweep.cheapest].yield.value_or(0)), "best " + yieldTitle(sweep.unit).english()});
    return verdict;
}

std::vector<Task> sweepTasks(const Sweep& sweep) {
    if (!sweep.fastest)
        return {};
    const Row& fastest = sweep.rows[*sweep.fastest];
    const Row& cheapest = sweep.cheapest && !isAlsoCheapest(sweep, fastest) ? sweep.rows[*sweep.cheapest] : fastest;
    std::vector<Task> tasks;
    if (&cheapest != &fastest && fastest.yield && !areEquallyFast(cheapest, fastest)) {
        tasks.push_back({fill("Run %1 where each answer must be quick, and %2 where cost counts.", nameOf(fastest),
                              nameOf(cheapest)),
                         fill("The second does %1 as much on each GPU, and its %2 takes %3 as long.",
                              formatFactor(ratio(cheapest.yield.value_or(0), *fastest.yield)), stepNoun(sweep.kind),
                              formatFactor(cheapest.step() / fastest.step()))});
    } else if (sweep.differsInSpeed && !areEquallyFast(cheapest, sweep.rows[sweep.reference])) {
        tasks.push_back({fill("Keep what %1 does.", nameOf(cheapest)),
                         fill("No other run is faster%1.", sweep.cheapest ? " or cheaper" : "")});
    }
    if (const std::optional<ScalingLimit> limit = scalingLimitOf(sweep); limit && limit->stops) {
        tasks.push_back({fill("Go beyond %1 only where the speed is worth the price.", gpusOf(limit->from)),
                         fill("A comparison of %1 with %2 shows what the further ones lose, kernel by kernel.",
                              nameOf(limit->from), nameOf(limit->to))});
    }
    addFaults(tasks, &cheapest == &fastest ? std::vector{&fastest} : std::vector{&fastest, &cheapest});
    return tasks;
}

} // namespace nsx
