#pragma once

#include "core/analysis/budget/accounting.h"
#include "core/analysis/host_code/host_code.h"
#include "core/analysis/layers/layers.h"
#include "core/analysis/model/model_inputs.h"
#include "core/analysis/recording/early_end.h"
#include "core/analysis/recording/lost_launches.h"
#include "core/analysis/steps/steps.h"
#include "core/base/progress.h"
#include "core/trace/side_files.h"

namespace nsx {

/// A trace with everything that is worked out once, whatever the analysis window. Immutable, and shared by workers.
struct Run {
    QStringList paths; ///< As the user gave them.
    QString categoriesFile;
    QString stepPattern; ///< A valid regular expression for the ranges that are steps, or empty.
    QString title;       ///< The file's name without its ending, or the folder's where that says more.
    Trace trace;
    SideFiles sideFiles;
    ModelInputs modelInputs;
    NameTraits traits;
    /// The ranks that enter means: all but helper processes.
    std::vector<RankId> workers;
    LostLaunches lost;
    std::optional<EarlyEnd> earlyEnd;
    Collectives collectives;
    By<RankId, std::vector<Account>> accounts;
    HostCode hostCode;
    Steps steps;
    By<RankId, std::vector<RankLayers>> layers;

    /// The traces, the side files, the category rules and the model's config.
    QStringList inputFiles() const;
    /// For each of the trace's processes, the places of its ranks in `workers`.
    std::vector<std::vector<size_t>> workersByProcess() const;
    /// The family of the stall's range. A step's own label is none for host work: it says nothing of what that is.
    FamilyId blamedFamily(const Stall& stall) const;
    const Ledger& ledger(RankId rank) const { return accounts[rank].ledger; }
    bool isWorker(RankId rank) const { return std::binary_search(workers.begin(), workers.end(), rank); }
};
using RunPtr = std::shared_ptr<const Run>;

/// Works out `traits` and all that follows it from the members before. May throw Cancelled.
RunPtr completeRun(Run read, const CategoryRules& rules, Progress& progress);

} // namespace nsx
