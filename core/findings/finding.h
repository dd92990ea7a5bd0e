#pragma once

#include "core/analysis/event_filter.h"
#include "core/analysis/replay/prediction.h"
#include "core/analysis/thresholds.h"
#include "core/findings/cost.h"

namespace nsx {

enum class Severity { Low, Medium, High };
inline const char* severityKey(Severity severity) {
    return severity == Severity::High ? "high" : severity == Severity::Medium ? "medium" : "low";
}

/// One reason why the run is as slow as it is. All text is prose.
struct Finding {
    /// A place in the host's code.
    struct Code {
        FunctionId function;
        int line = 0;
        int64_t samples = 0;
    };

    const char* kind = "";
    QString subject; ///< A bare family, function, thread, category or operation; empty where there is none.
    std::optional<Code> function; ///< The one at fault, or that made the calls at fault.
    std::optional<RankId> rank;
    QString title;
    Statement headline; ///< The verdict's sentence, where this comes first.
    Statement outlook;  ///< What the fix would give.
    Statements evidence;
    QStringList advice;

    /// The mean rank's time that a fix would save at best. No instant counts in two findings.
    std::optional<double> recoverable;
    Cost cost;          ///< The same loss for a step. The headline quotes it.
    double percent = 0; ///< The recoverable time, of the analysis window.
    /// The edits that mend it, and the step of its class after them.
    Prediction fix;
    /// The parts of the budget that it blames, which are therefore not ruled out.
    std::vector<Part> causes;
    /// A typical span, and the events to light in it.
    EventFilter events;

    template <typename... Pieces>
    void addEvidence(const char* pattern, const Pieces&... pieces) {
        evidence.emplace_back(pattern, pieces...);
    }
    /// "a decode step from 5.00 ms to about 1.10 ms, then limited by…". Without a prediction, the bound.
    Statement improvement() const;
    QString summary() const { return headline.text() + ' ' + outlook.text(); }
    Severity severity() const {
        return !recoverable ? Severity::Low : percent >= thresholds::kSeverePercent ? Severity::High : Severity::Medium;
    }
};
using Findings = std::vector<Finding>;

/// GPU work that could be cheaper, perhaps with other numerics. What is `recoverable` is an upper bound.
struct Opportunity : Finding {
    Cost work; ///< What that work takes now.
};
using Opportunities = std::vector<Opportunity>;

} // namespace nsx
