#pragma once

#include "core/compare/sweep/run_summary.h"
#include "core/compare/task.h"
#include "core/findings/verdict.h"

namespace nsx {

/// Many runs side by side. It is made from their summaries alone, anew for each run and each reference.
struct Sweep {
    /// What the runs' cost is measured in, for a GPU and a second.
    enum class Unit { Tokens, Sequences, Steps, Unknown };

    struct Row {
        RunSummary run;
        /// Those of the sweep's class or, where the run has none, its main ones. Empty without steps.
        RunSummary::Steps steps;
        /// Whether it has steps that can be set against the others'.
        bool isRanked = false;
        JobShape job;         ///< The trace's, completed by the run's settings.
        RunSettings settings; ///< Those in which the runs differ.
        std::optional<double> speedup;
        std::optional<double> yield; ///< In the sweep's unit.
        /// Against the row `scaledFrom`, which does the same work on another number of GPUs.
        std::optional<double> efficiencyPercent;
        size_t scaledFrom = 0;

        /// Its name, for prose.
        QString label() const { return named(run.name); }
        bool hasSteps() const { return step() > 0; }
        double step() const { return steps.times.mean; }
        double compute() const { return steps.aStep(steps.budget.compute()); }
        Index gpus() const { return job.gpus.value_or(run.ranks); }
        std::optional<double> tokensASecondAGpu() const {
            return steps.tokens ? job.forAGpu(*steps.tokens * kSecond / step()) : std::nullopt;
        }
        std::optional<double> tokensASecond() const {
            return steps.tokens && job.replicas ? std::optional(*steps.tokens * *job.replicas * kSecond / step())
                                                : std::nullopt;
        }
    };
    /// The rows of one workload, by their number of GPUs: the fastest with each, and at least two.
    using Series = std::vector<size_t>;

    std::vector<Row> rows;
    size_t reference = 0;
    StepClass kind = StepClass::Common; ///< The main class of most runs.
    Unit unit = Unit::Unknown;
    std::vector<Series> series; ///< The longest first; of equal ones, the reference's.
    std::optional<size_t> fastest;
    std::optional<size_t> cheapest;
    /// Whether any other run is measurably slower than the fastest, and any dearer than the cheapest.
    bool differsInSpeed = false;
    bool differsInCost = false;
    Verdict verdict;
    std::vector<Task> tasks;
    QStringList warnings;

    /// The places of the rows that are ranked.
    std::vector<size_t> ranked() const;
    /// "846 tokens a second a GPU"
    QString yieldText(const Row& row) const;
};

/// A `reference` that cannot be ranked gives way to the first run that can. `kind` is the class that the user chose.
Sweep sweepOf(const std::vector<RunSummary>& runs, size_t reference = 0, std::optional<StepClass> kind = {});

/// "tokens a second a GPU"
Message yieldTitle(Sweep::Unit unit);

} // namespace nsx
