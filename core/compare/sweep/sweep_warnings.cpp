#include "core/compare/sweep/sweep_warnings.h"

#include "core/compare/fairness.h"

namespace nsx {
namespace {

using Row = Sweep::Row;

/// The different values that the ranked runs have for a setting.
QStringList valuesOf(const Sweep& sweep, const QString& key) {
    QStringList values;
    for (const size_t i : sweep.ranked()) {
        if (const RunSetting* setting = findSetting(sweep.rows[i].settings, key))
            values << setting->value;
    }
    values.removeDuplicates();
    return values;
}

class WarningList {
public:
    explicit WarningList(const Sweep& sweep) : m_sweep(sweep) {}

    /// `pattern`'s %1 stands for the runs of which it holds, if there are any.
    void addFor(const QString& pattern, const std::function<bool(const Row&)>& holds) {
        QStringList names;
        for (const Row& row : m_sweep.rows) {
            if (holds(row))
                names << row.label();
        }
        if (!names.isEmpty())
            texts << pattern.arg(listed(names, 4));
    }
    /// %1 stands for the setting's values, if the ranked runs have several.
    void addIfSeveral(const QString& key, const char* pattern) {
        QStringList values = valuesOf(m_sweep, key);
        std::transform(values.begin(), values.end(), values.begin(), named);
        if (values.size() > 1)
            texts << fill(pattern, listed(values, 4));
    }

    QStringList texts;

private:
    const Sweep& m_sweep;
};

void warnOfLeftOut(WarningList& list, const Sweep& sweep) {
    list.addFor("No steps were found in %1, which cannot be ranked. `--step` names the ranges that are steps.",
                [](const Row& row) { return row.run.ranks > 0 && !row.hasSteps(); });
    list.addFor("There is no GPU work in %1.", [](const Row& row) { return row.run.isRead() && row.run.ranks == 0; });
    list.addFor("The files of %1 may not be one run, so it is not ranked. If they are several, name each of them.",
                [](const Row& row) { return !row.run.caveat.isEmpty(); });
    list.addFor("There is no " + stepNoun(sweep.kind) +
                    " in %1, whose steps of another class are shown but not ranked.",
                [](const Row& row) { return row.hasSteps() && !row.isRanked && row.run.caveat.isEmpty(); });
}

void warnOfSteps(WarningList& list, const Sweep& sweep) {
    list.addFor("The steps of %1 have no class, and each is taken for " + aStepOf(sweep.kind) + '.',
                [&](const Row& row) { return row.isRanked && row.steps.kind != sweep.kind; });
    list.addFor("The steps of %1 are a guess. `--step` names the ranges that are steps.",
                [](const Row& row) { return row.isRanked && row.run.areStepsGuessed; });
    list.addFor("With under five steps in %1, little can be said of the noise.", [](const Row& row) {
        return row.isRanked && row.steps.times.count < thresholds::kFewestStepsForNoise;
    });
    list.addFor("An early report stands in for %1. Its step is split like all of its time, other classes included.",
                [](const Row& row) { return row.run.isBudgetRough; });
}

void warnOfGpus(WarningList& list, const Sweep& sweep) {
    list.addFor("Ranks of %1 share a GPU, which says little of how separate GPUs would scale. Each counts as one GPU.",
                [](const Row& row) { return row.run.sharesGpus; });
    list.addFor(
        "Only some of the job's ranks are in %1. All of the job's GPUs are counted, as its trace or its settings "
        "give them, and waiting for the others counts as transfer.",
        [](const Row& row) { return row.hasSteps() && row.gpus() > row.run.ranks; });
    list.addFor(
        "Only one rank of %1 was captured, and the number of GPUs is not known. Put it in the name, as `tp8` or "
        "`8gpu`.",
        [](const Row& row) { return row.hasSteps() && !row.job.gpus; });
    list.addFor("The settings of %1 speak of more ranks than its trace shows any sign of. The trace is believed.",
                [](const Row& row) {
                    return row.hasSteps() && countOfKind(row.run.settings, SettingKind::Tensor) > int(row.gpus());
                });
    list.addIfSeveral("gpu", "The runs used different GPUs, %1, and the cost counts them alike.");
    list.addIfSeveral("profiler", "The runs were recorded by %1, whose costs in launching and host time differ.");
    const std::vector<size_t> ranked = sweep.ranked();
    const auto hasOtherGpus = [&](size_t i) { return sweep.rows[i].gpus() != sweep.rows[ranked.front()].gpus(); };
    if (sweep.series.empty() && std::any_of(ranked.begin(), ranked.end(), hasOtherGpus))
        list.texts << "No two runs differ in their number of GPUs alone, going by their names and settings. So nothing "
                      "is said of why scaling stops.";
}

void warnOfCost(WarningList& list, const Sweep& sweep) {
    if (!sweep.fastest)
        return;
    const auto lacksShape = [](const Row& row) {
        return row.isRanked && row.steps.tokens && row.job.gpus && !row.job.replicas;
    };
    list.addFor("Whether the GPUs of %1 split one model or hold copies is not known, so neither are its tokens a GPU. "
                "Put it in the name, as `tp8` or `dp8`.",
                lacksShape);
    list.addFor(
        "The ranks of %1 seem to hold copies of the model, so each copy's tokens are counted. If they split one "
        "model, put that in the name, as `tp8`.",
        [](const Row& row) {
            return row.steps.tokens && row.job.replicas > Index(1) && !countOfKind(row.run.settings, SettingKind::Data);
        });
    if (sweep.unit == Sweep::Unit::Tokens) {
        list.addFor("The tokens a GPU of %1 are not known, which leaves it out of the cost.",
                    [](const Row& row) { return row.isRanked && !row.yield; });
    } else if (sweep.unit == Sweep::Unit::Sequences) {
        list.texts << "The cost takes each run's batch size from its name or settings, and assumes that every step "
                      "was that full.";
    } else if (sweep.unit == Sweep::Unit::Unknown) {
        list.texts
            << "The settings suggest that the steps hold different amounts of work, and no label gives them. So no "
               "run is called best for cost.";
    } else if (std::none_of(sweep.rows.begin(), sweep.rows.end(), lacksShape)) {
        list.texts << "The tokens a step are not known, so the cost assumes the same batch in all runs. An engine's "
                      "step labels, `--tokens` or names such as `tp2_bs32` would tell.";
    }
    list.addFor("The tokens of %1 come from `--tokens`, though the settings suggest other amounts of work. The cost "
                "does not use them.",
                [&](const Row& row) {
                    return row.steps.areTokensGiven && sweep.unit != Sweep::Unit::Tokens &&
                           sweep.unit != Sweep::Unit::Steps;
                });
}

} // namespace

QString doubtAboutRanking(const Sweep& sweep) {
    if (!sweep.fastest)
        return {};
    if (const QStringList depths = valuesOf(sweep, "layers"); depths.size() > 1)
        return fill("The runs are not of one model: their layers number %1. The best may merely do less.",
                    listed(depths, 4));
    WarningList list(sweep);
    list.addIfSeveral("size", "The runs are not of one model: their sizes are %1. The best may merely do less.");
    const Row& reference = sweep.rows[sweep.reference];
    list.addFor("The runs may not be the same work: over a quarter of the compute is of kinds that only the reference "
                "has, or only %1.",
                [&](const Row& row) { return row.isRanked && isOtherWork(reference.steps.budget, row.steps.budget); });
    list.addFor("The steps of %1 are a guess, and may be only part of a pass. It may not be the best.",
                [&](const Row& row) {
                    const auto place = size_t(&row - sweep.rows.data());
                    return row.run.areStepsGuessed && (place == sweep.fastest || place == sweep.cheapest);
                });
    return list.texts.value(0);
}

QStringList sweepWarnings(const Sweep& sweep, size_t wanted) {
    WarningList list(sweep);
    for (const Row& row : sweep.rows) {
        if (!row.run.error.isEmpty())
            list.texts << fill("%1 was not read. %2", row.label(), row.run.error);
    }
    if (wanted != sweep.reference && !sweep.rows[wanted].run.isWaiting())
        list.texts << fill("%1 cannot be the reference, so %2 is.", sweep.rows[wanted].label(),
                           sweep.rows[sweep.reference].label());
    warnOfLeftOut(list, sweep);
    warnOfSteps(list, sweep);
    warnOfGpus(list, sweep);
    warnOfCost(list, sweep);
    return list.texts;
}

} // namespace nsx
