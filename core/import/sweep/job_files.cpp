#include "core/import/sweep/job_files.h"

#include "core/import/importer.h"
#include "core/trace/run_name.h"

namespace nsx {
namespace {

struct Candidate {
    QString path;
    QString family; ///< The same for the files of one job.
    bool namesRank = false;
    bool mayLackRank = false; ///< Whether it can be one of a job's though nothing calls it a rank.
    bool isReadable = true;
    TraceFile::Clock clock;
    std::optional<Span> kernels; ///< Since 1970, where the file says when it was captured.
};
using Job = std::vector<const Candidate*>;

Candidate candidateFor(const QString& path, Presumption presumption) {
    const RunName name(importerFor(path).stemOf(path));
    const bool isStrict = presumption == Presumption::SeveralRuns;
    QStringList family(isStrict ? name.words : QString());
    for (const RunName::Setting& setting : name.settings) {
        if (isStrict || setting.tellsRunsApart())
            family << setting.key + '=' + setting.value;
    }
    return {path, family.join(' '), name.namesRank || presumption == Presumption::OneCapture, !isStrict};
}

void lookInto(Candidate& candidate, Progress& progress) {
    try {
        const std::unique_ptr<TraceFile> file = importerFor(candidate.path).open(candidate.path, {}, progress);
        candidate.clock = file->clock(false);
        candidate.namesRank |= RunName(candidate.clock.writer).namesRank;
        if (const std::optional<Span> starts = file->kernelStarts())
            candidate.kernels = starts->shifted(candidate.clock.utcOfZero.value_or(0));
    } catch (const Error&) {
        // Its row gives the cause, when the run is read.
        candidate.isReadable = false;
    }
}

/// Of two files with kernels.
bool areRanksOfOneJob(const Candidate& a, const Candidate& b) {
    const bool areNamedSo = a.namesRank && b.namesRank;
    const Span inA = a.kernels.value_or(Span());
    const Span inB = b.kernels.value_or(Span());
    if (!a.clock.writer.isEmpty() && a.clock.writer == b.clock.writer)
        return false;
    if (!a.clock.utcOfZero || !b.clock.utcOfZero)
        return areNamedSo;
    // Two profilers never start in the same nanosecond.
    const bool areOwnSessions =
        !a.clock.writer.isEmpty() || a.clock.utcOfZero != b.clock.utcOfZero || a.clock.origin != 0;
    return inA.overlaps(inB) && (areNamedSo || (a.mayLackRank && areOwnSessions && inA != inB));
}

bool joins(const Candidate& file, const Job& job) {
    if (file.family != job.front()->family)
        return false;
    // A launcher's file has no kernels, and a job without one of its ranks must not pass for whole.
    if (!file.kernels)
        return file.namesRank || (file.mayLackRank && file.isReadable && job.front()->kernels);
    return std::all_of(job.begin(), job.end(), [&](const Candidate* other) { return areRanksOfOneJob(file, *other); });
}

} // namespace

std::vector<QStringList> sortIntoJobs(const QStringList& traces, Presumption presumption, Progress& progress) {
    std::vector<Candidate> files;
    QHash<QString, int> familySizes;
    for (const QString& path : traces)
        ++familySizes[files.emplace_back(candidateFor(path, presumption)).family];
    for (Candidate& file : files) {
        if (familySizes[file.family] > 1)
            lookInto(file, progress);
    }
    std::vector<Job> jobs;
    for (const bool hasKernels : {true, false}) {
        for (const Candidate& file : files) {
            if (file.kernels.has_value() != hasKernels)
                continue;
            const auto job = std::find_if(jobs.begin(), jobs.end(), [&](const Job& one) { return joins(file, one); });
            (job == jobs.end() ? jobs.emplace_back() : *job).push_back(&file);
        }
    }
    for (Job& job : jobs)
        std::sort(job.begin(), job.end());
    std::sort(jobs.begin(), jobs.end());
    std::vector<QStringList> runs(jobs.size());
    for (size_t i = 0; i < jobs.size(); ++i) {
        for (const Candidate* file : jobs[i])
            runs[i] << file->path;
    }
    return runs;
}

bool areNamedAsOneJob(const QStringList& traces, Presumption presumption) {
    if (traces.isEmpty())
        return false;
    const QString family = candidateFor(traces.front(), presumption).family;
    return std::all_of(traces.begin(), traces.end(), [&](const QString& path) {
        const Candidate file = candidateFor(path, presumption);
        return file.namesRank && file.family == family;
    });
}

} // namespace nsx
