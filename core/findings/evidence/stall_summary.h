#pragma once

#include "core/analysis/host_code/call_sites.h"
#include "core/analysis/operators/operator_blame.h"
#include "core/findings/inquiry.h"

namespace nsx {

/// The calls behind one idle cause.
struct StallSummary {
    Loss loss;
    double relayed = 0;          ///< Of that, waiting for the rank that stalled.
    double calls = 0;            ///< Of the mean rank.
    FamilyId family = kNoFamily; ///< The range around most of them.
    double familyCalls = 0;
    double familyTime = 0;
    std::optional<RankId> onlyRank; ///< Where it strikes one alone, and others wait.
    QStringList callNames;          ///< As prose, the most costly first.
    OperatorBlame operators;        ///< Those that made the calls.
    CallSites sites;                ///< Likewise the lines.

    /// The evidence: how many calls a step, and what each costs.
    Statement describeCalls(const Inquiry& inquiry) const;
    /// " in `workspace`", or nothing.
    QString where(const Run& run) const;
};

StallSummary summarizeStalls(const Inquiry& inquiry, Part cause);

/// Sets the finding's subject to `family` and lights its ranges; without one, the idle gaps of `cause`.
void blameFamily(const Run& run, Finding& finding, FamilyId family, Part cause);

/// A finding on the stalls of one cause, with what its evidence is gathered from.
struct StallCase {
    Finding finding;
    Inquiry focus;
    StallSummary stalls; ///< Of the steps in focus.
};
/// Claims the cause and, but for synchronizations, predicts the step without it. Nothing where it does not matter.
std::optional<StallCase> openStallCase(Inquiry& inquiry, const char* kind, Part cause);

/// Names the lines that made the calls, and returns " in PLACE" for the range or, without one, for the main line.
QString locateCalls(const Run& run, const StallSummary& stalls, Finding& finding);

/// Names the operator that holds most of `operators`' time, if there is one. `what` is "is spent in", say.
bool describeOperator(const Trace& trace, const OperatorBlame& operators, const char* what, Finding& finding);

/// Says so where much of a loss is other ranks' waiting for the one that it struck.
void describeRelayed(const Run& run, double relayed, double all, Finding& finding);

} // namespace nsx
