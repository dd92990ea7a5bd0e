#include "core/analysis/run.h"

#include "core/analysis/comm/clock_alignment.h"
#include "core/base/parallel.h"
#include "core/base/platform.h"
#include "core/import/side_files/smi_counters.h"

namespace nsx {
namespace {

/// A helper has no collectives, and under 1% of the busiest rank's kernel time.
std::vector<Index> findWorkers(const Trace& trace, const NameTraits& traits) {
    struct Load {
        Nanos time = 0;
        bool communicates = false;
    };
    const std::vector<Load> loads = parallelMap(trace.rankCount, [&](size_t rank) {
        const Operations& ops = trace.devices[rank].ops;
        Load load;
        for (Index op = 0; op < ops.size(); ++op) {
            load.time += ops.isTransfer(op) ? 0 : ops.duration(op);
            load.communicates |= isComm(traits.category(ops.name[op]));
        }
        return load;
    });
    Nanos busiest = 0;
    for (const Load& load : loads)
        busiest = std::max(busiest, load.time);
    std::vector<Index> workers;
    for (Index rank = 0; rank < trace.rankCount; ++rank) {
        if (loads[rank].communicates || loads[rank].time >= busiest / 100)
            workers.push_back(rank);
    }
    return workers;
}

RunPtr loadRun(const QStringList& paths, const RunOptions& options, const ImportOptions& import, Progress& progress) {
    const CategoryRules rules(options.categoriesFile);
    auto run = std::make_shared<Run>();
    run->paths = paths;
    run->options = options;
    const RunFiles files = findRunFiles(paths);
    run->title = files.title;
    run->trace = importTrace(files, import, progress);
    if (!files.sideFolder.isEmpty())
        run->sideFiles = SideFiles::read(files.sideFolder, run->trace.files);
    const Trace& trace = run->trace;

    progress.begin(Progress::Stage::Analysing, trace.rankCount);
    run->traits = NameTraits(trace, rules);
    run->workers = findWorkers(trace, run->traits);
    std::vector<CommCalls> calls = parallelMap(
        trace.rankCount, [&](size_t rank) { return listCommCalls(trace, run->traits, trace.devices[rank]); });
    alignClocks(run->trace, calls);
    addSmiCounters(run->sideFiles, run->trace);
    run->collectives = matchCollectives(trace, std::move(calls));
    run->accounts = parallelMap(trace.rankCount, [&](size_t rank) {
        progress.advance(1);
        return accountFor(trace, run->traits, run->collectives, Index(rank));
    });
    run->steps = findSteps(*run, options.stepPattern);
    return run;
}

} // namespace

QStringList Run::inputFiles() const {
    QStringList files = paths + sideFiles.paths << options.categoriesFile;
    for (const SourceFile& file : trace.files)
        files << file.path << file.path + "-wal";
    return files;
}

RunPtr openRun(const QStringList& paths, const RunOptions& options, Progress& progress) {
    ImportOptions import = options.import;
    // Asked once, since what a failed attempt has freed may stay reserved for the next.
    import.memoryBytes = import.memoryBytes ? import.memoryBytes : platform::availableMemory();
    try {
        return loadRun(paths, options, import, progress);
    } catch (const std::bad_alloc&) {
        import.hasRunOutOfMemory = true;
    }
    return loadRun(paths, options, import, progress);
}

} // namespace nsx
