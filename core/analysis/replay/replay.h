#pragma once

#include "core/analysis/replay/critical_path.h"
#include "core/analysis/replay/edits/function_shares.h"
#include "core/analysis/replay/edits/graph_runs.h"
#include "core/analysis/replay/step_lengths.h"
#include "core/base/message.h"

namespace nsx {

/// A sample of an analysis's steps with their dependencies, checked against the trace. Immutable.
struct Replay {
    /// Why the steps cannot be replayed soundly. Unless it is empty, so is all the rest.
    Message refusal;

    Sample sample;
    std::vector<Graph> graphs; ///< One for each stretch.
    LaunchCosts costs;
    FunctionShares functionShares;
    std::vector<StratumLength> unedited;
    CriticalPath path; ///< Of the main class.
    /// What makes all predictions less sure, as prose.
    QStringList doubts;

    bool isSound() const { return refusal.isEmpty(); }
};

std::shared_ptr<const Replay> replayOf(const Analysis& analysis);

} // namespace nsx
