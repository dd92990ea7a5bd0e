#include "core/compare/sweep/scaling_limit.h"

namespace nsx {
namespace {

using Row = Sweep::Row;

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

QString lossNoun(const ShareChange& loss) {
    return loss.share->isIncluded == isCompute ? "poorly split compute" : loss.share->noun;
}

} // namespace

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
            first->others << fill("%1 %2 for %3", limit.stops ? "stops at" : "holds up to",
                                  counted(limit.last().gpus(), "GPU"), limit.last().label());
    }
    return first;
}

QString scalingClause(const ScalingLimit& limit) {
    QStringList causes;
    for (const ShareChange& loss : mainCauses(limit.losses()))
        causes << lossNoun(loss);
    const QString scaling =
        limit.others.isEmpty() ? "scaling" : fill("for work like %1, scaling", limit.last().label());
    if (limit.stops)
        return fill("%1 stops at %2, mostly because of %3", scaling, counted(limit.from.gpus(), "GPU"), listed(causes));
    const double efficiency = efficiencyOf(limit.from, limit.to);
    return fill("%1 holds up to %2 at %3 efficiency", scaling, counted(limit.to.gpus(), "GPU"),
                formatPercent(efficiency)) +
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
    return fill("%1 gives %2 the throughput of %3 on %4× the GPUs%5.", limit.to.label(), formatFactor(gain),
                limit.from.label(), QString::number(ideal, 'g', 3),
                losses.isEmpty() || gain >= ideal ? QString() : ": a step loses " + listed(losses));
}

} // namespace nsx
