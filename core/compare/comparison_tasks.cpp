#include "core/compare/comparison_tasks.h"

#include "core/compare/narrative.h"

namespace nsx {
namespace {

/// A loss against the baseline that none of the candidate's findings speaks of.
bool isUnclaimed(const Comparison::Reason& reason, const Findings& findings) {
    const Part part = reason.finding.events.part;
    return std::none_of(findings.begin(), findings.end(), [part](const Finding& finding) {
        return finding.recoverable && std::count(finding.causes.begin(), finding.causes.end(), part) > 0;
    });
}

void addLosses(std::vector<std::pair<double, Task>>& tasks, const Comparison& comparison) {
    // With other tokens or fewer ranks, a longer step is no loss.
    const bool isRegression =
        comparison.outcome == Comparison::Slower && !comparison.timeAToken && !comparison.rankRatio;
    for (const Comparison::Reason& reason : comparison.reasons) {
        const Finding& loss = reason.finding;
        if (loss.percent < thresholds::kFindingPercent || !isUnclaimed(reason, comparison.candidate->findings))
            continue;
        if (isRegression) {
            tasks.push_back({loss.percent,
                             {fill("%1 grew by %2.", loss.title, formatDuration(reason.time)),
                              "Find the change that caused it. " + textsOf(loss.evidence).mid(0, 2).join(' ')}});
        } else if (isScalingUp(comparison) && !loss.advice.isEmpty()) {
            tasks.push_back(
                {loss.percent,
                 {fill("%1 costs %2 a step.", loss.title, formatDuration(reason.time)), loss.advice.front()}});
        }
    }
}

} // namespace

std::vector<Task> tasksAfter(const Comparison& comparison) {
    const Explanation& candidate = *comparison.candidate;
    if (!comparison.verdict.caveat.isEmpty())
        return {};
    std::vector<std::pair<double, Task>> byGain;
    const auto add = [&](const Finding& finding) {
        const QStringList sentences =
            QStringList(finding.recoverable ? finding.outlook.text() : "") + finding.advice.mid(0, 2);
        byGain.push_back({finding.recoverable ? finding.percent : 0,
                          {finding.recoverable ? finding.title + '.' : "Make the GPU's own work cheaper.",
                           sentences.join(' ').trimmed()}});
    };
    addLosses(byGain, comparison);
    for (const Finding& finding : candidate.findings) {
        // That the GPU is the limit adds nothing to ways of making its work cheaper.
        if (finding.recoverable || candidate.opportunities.empty())
            add(finding);
    }
    std::for_each(candidate.opportunities.begin(), candidate.opportunities.end(), add);
    std::stable_sort(byGain.begin(), byGain.end(), [](auto& a, auto& b) { return a.first > b.first; });
    std::vector<Task> tasks;
    for (size_t i = 0; i < std::min(kMostTasks, byGain.size()); ++i)
        tasks.push_back(byGain[i].second);
    return tasks;
}

} // namespace nsx
