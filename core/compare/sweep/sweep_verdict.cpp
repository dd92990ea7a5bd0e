#include "core/compare/sweep/sweep_verdict.h"

#include "core/compare/sweep/scaling_limit.h"

namespace nsx {
namespace {

using Row = Sweep::Row;

QString againstReference(const Sweep& sweep, const Row& row) {
    const Row& reference = sweep.rows[sweep.reference];
    const bool isFaster = row.step() < reference.step();
    QStringList causes;
    for (const ShareChange& change :
         mainCauses(isFaster ? excessOver(row, 1, reference) : excessOver(reference, 1, row)))
        causes << change.share->noun;
    return fill("A step of %1 is %2 %3 than the reference's, mostly through %4 %5.", row.label(),
                formatFactor(isFaster ? reference.step() / row.step() : row.step() / reference.step()),
                isFaster ? "faster" : "slower", isFaster ? "less" : "more", listed(causes));
}

QStringList asFastAs(const Sweep& sweep, size_t place) {
    QStringList names;
    for (const size_t i : sweep.ranked()) {
        if (i != place && areEquallyFast(sweep.rows[i], sweep.rows[place]))
            names << sweep.rows[i].label();
    }
    return names;
}

size_t slowestOf(const Sweep& sweep) {
    const std::vector<size_t> ranked = sweep.ranked();
    return *std::max_element(ranked.begin(), ranked.end(),
                             [&](size_t a, size_t b) { return sweep.rows[a].step() < sweep.rows[b].step(); });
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
                    ? fill(", and %1 is best for cost (%2)", cheapest->label(), sweep.yieldText(*cheapest))
                    : QString());
    }
    if (isAlsoCheapest(sweep, fastest)) {
        return fill("%1 is best for both latency and cost, at %2", fastest.label(), step) +
               (sweep.unit == Sweep::Unit::Steps ? QString() : " and " + sweep.yieldText(fastest));
    }
    return fill("%1 is best for latency (%2)", fastest.label(), step) +
           (cheapest ? fill(" and %1 for cost (%2)", cheapest->label(), sweep.yieldText(*cheapest)) : QString());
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
                          sweep.rows[fastest].label());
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
           (sweep.fastest ? fill(" The reference is %1.", sweep.rows[sweep.reference].label()) : QString());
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
        return {fill("Only %1 has steps to compare, at %2 %3.", only.label(), formatDuration(only.step()),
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

} // namespace nsx
