#pragma once

#include "core/compare/model_pair.h"
#include "core/findings/explanation.h"

namespace nsx {

/// Two runs side by side. It never refuses: where they do not look like the same work, it warns.
struct Comparison {
    enum Outcome { Faster, Slower, NoChange };
    struct Setting {
        QString name;
        QString baseline;
        QString candidate;
    };
    /// One cause of the difference or, with other rank counts, of the shortfall from ideal.
    struct Reason {
        Finding finding;
        double time = 0;
    };

    ExplanationPtr baseline;
    ExplanationPtr candidate;
    std::vector<Bridge> bridges; ///< The basis of the verdict, then the other classes that both runs have.
    Outcome outcome = NoChange;
    /// The candidate's ranks over the baseline's; nothing where they are equal.
    std::optional<double> rankRatio;
    /// How many times the baseline's work the candidate's step holds, through copies of the model with their own
    /// batches.
    double workRatio = 1;
    /// Nanoseconds a token, where the runs differ in their tokens a step.
    std::optional<Pair> timeAToken;
    std::optional<ModelPair> models; ///< Of the basis.
    /// What the baseline alone predicts for the candidate's tensor parallelism, where that differs.
    std::optional<Prediction> projection;
    std::vector<Setting> settings;
    std::vector<Reason> reasons;
    Verdict verdict;
    QStringList warnings;

    const Bridge& basis() const { return bridges.front(); }
    double speedup() const;
    std::optional<double> efficiencyPercent() const {
        return rankRatio ? std::optional(100 * speedup() * workRatio / *rankRatio) : std::nullopt;
    }
    /// What the baseline's time would become if it scaled perfectly.
    double ideal(double baselineTime) const { return baselineTime * workRatio / rankRatio.value_or(1); }
    double aboveIdeal(Pair time) const { return time.candidate - ideal(time.baseline); }
    double slowdownPercent() const;
};
using ComparisonPtr = std::shared_ptr<const Comparison>;

const char* outcomeKey(Comparison::Outcome outcome);

ComparisonPtr compare(const ExplanationPtr& baseline, const ExplanationPtr& candidate);

} // namespace nsx
