#include "core/analysis/run.h"

#include "core/analysis/budget/host_stops.h"
#include "core/analysis/budget/late_hosts.h"
#include "core/analysis/comm/clock_alignment.h"
#include "core/analysis/smi_counters.h"
#include "core/analysis/steps/step_source.h"
#include "core/analysis/thresholds.h"
#include "core/base/parallel.h"

namespace nsx {
namespace {

/// A helper has no collectives, and next to no kernel time.
std::vector<RankId> findWorkers(const Trace& trace, const NameTraits& traits) {
    if (trace.rankCount == 1)
        return {RankId()};
    struct Load {
        Nanos time = 0;
        bool communicates = false;
    };
    const std::vector<Load> loads = parallelMap(trace.rankCount, [&](size_t rank) {
        const Operations& ops = trace.devices[rank].ops;
        Load load;
        for (EventId op; op < ops.size(); ++op) {
            load.time += ops.isTransfer(op) ? 0 : ops.duration(op);
            load.communicates |= isComm(traits.category(ops.name[op]));
        }
        return load;
    });
    Nanos busiest = 0;
    for (const Load& load : loads)
        busiest = std::max(busiest, load.time);
    std::vector<RankId> workers;
    for (RankId rank; rank < trace.rankCount; ++rank) {
        if (loads[rank].communicates || loads[rank].time >= busiest / thresholds::kHelperOneIn)
            workers.push_back(rank);
    }
    return workers;
}

void makeAccounts(Run& run, Progress& progress) {
    run.accounts = parallelMap(run.trace.rankCount, [&](size_t rank) {
        progress.advance(1);
        return accountFor(run.trace, run.traits, run.collectives, RankId(rank), run.lost.onGpu[rank]);
    });
    parallelFor(run.trace.rankCount,
                [&](size_t rank) { run.accounts[rank].waitBehindHost = waitsBehindHosts(run, RankId(rank)); });
}

/// A CPU quota that strikes between two steps looks like a wait for a request.
bool arePausesForced(const Run& run) {
    const Steps& steps = run.steps;
    if (steps.pauses.empty())
        return false;
    const Span all = steps.list.front().span.unitedWith(steps.list.back().span);
    const Spans stops = findHostStops(run, run.workers.front(), {all}).gaps;
    return 2 * totalLength(intersection(steps.pauses, stops)) > totalLength(steps.pauses);
}

} // namespace

QStringList Run::inputFiles() const {
    QStringList files = paths + sideFiles.paths << categoriesFile << modelInputs.configFile;
    for (const SourceFile& file : trace.files)
        files << file.path << file.path + "-wal";
    return files;
}

FamilyId Run::blamedFamily(const Stall& stall) const {
    const FamilyId family = traits.family(stall.range);
    return stall.cause == Part::Host && steps.isLabel(family) ? kNoFamily : family;
}

std::vector<std::vector<size_t>> Run::workersByProcess() const {
    std::vector<std::vector<size_t>> places(trace.processes.size());
    for (size_t i = 0; i < workers.size(); ++i)
        places[trace.devices[workers[i]].process].push_back(i);
    return places;
}

RunPtr completeRun(Run read, const CategoryRules& rules, Progress& progress) {
    auto run = std::make_shared<Run>(std::move(read));
    const Trace& trace = run->trace;

    progress.begin(Progress::Stage::Analysing, trace.rankCount);
    run->traits = NameTraits(trace, rules);
    std::vector<CommCalls> calls;
    const auto listCalls = [&] {
        calls = parallelMap(trace.rankCount,
                            [&](size_t rank) { return listCommCalls(trace, run->traits, trace.devices[rank]); });
    };
    // With one rank, each of these keeps only one core busy, and so do the accounts and the steps.
    parallelRun({[&] { run->lost = findLostLaunches(trace, run->traits); }, listCalls,
                 [&] { run->workers = findWorkers(trace, run->traits); }});
    for (Thread& thread : run->trace.threads)
        thread.ncclPayloads = {};
    alignClocks(run->trace, calls, run->lost);
    if (run->lost.count > 0 && trace.files.size() > 1)
        run->lost = findLostLaunches(trace, run->traits); // On the shifted clocks.
    run->earlyEnd = earlyEndOf(*run);
    addSmiCounters(run->sideFiles, run->trace);
    run->collectives = matchCollectives(trace, std::move(calls));
    DraftedSteps drafted;
    parallelRun({[&] {
                     makeAccounts(*run, progress);
                     run->hostCode = readHostCode(*run);
                 },
                 [&] { drafted = draftSteps(*run); }});
    run->steps = completeSteps(*run, drafted);
    if (arePausesForced(*run)) {
        drafted.mayPause = false;
        run->steps = completeSteps(*run, drafted);
    }
    run->layers = parallelMap(trace.rankCount, [&](size_t rank) { return findLayers(*run, RankId(rank)); });
    return run;
}

} // namespace nsx
