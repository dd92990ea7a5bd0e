#include "core/findings/warnings.h"

#include "core/analysis/comm/late_start.h"
#include "core/analysis/stats/range_stats.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/trace/run_name.h"

namespace nsx {
namespace {

QString remedyFor(const Trace& trace, Missing missing) {
    return trace.remedy(missing).english();
}

QString whyEmpty(const Trace& trace) {
    if (trace.files.empty())
        return "The folder holds no trace, so there are no kernels: only what nvidia-smi sampled. Capture with "
               "`nsys-llm-capture` and its default preset.";
    const bool hasCalls = std::any_of(trace.threads.begin(), trace.threads.end(),
                                      [](const Thread& thread) { return !thread.calls.empty(); });
    QString text = hasCalls
                       ? "The capture has CUDA calls but no kernels. " + remedyFor(trace, Missing::KernelsAfterCalls)
                       : "The capture has no kernels, and no CUDA calls either. " + remedyFor(trace, Missing::AnyCuda);
    QStringList said;
    for (const SourceFile& file : trace.files) {
        for (const QString& message : file.diagnostics)
            said << named(message);
    }
    said.removeDuplicates();
    return said.isEmpty() ? text : fill("%1 %2 said: %3.", text, trace.source->profiler(), listed(said, 3));
}

void warnOfKernels(const Analysis& analysis, QStringList& warnings) {
    const Trace& trace = analysis.trace();
    if (trace.rankCount == 0) {
        // An unfinished export has its own warning, and says nothing of how the capture was made.
        if (!trace.isAnyFileUnfinished())
            warnings << whyEmpty(trace);
        return;
    }
    if (const LostLaunches& lost = analysis.run->lost; lost.count > 0) {
        Nanos longest = 0;
        for (const Spans& spans : lost.onGpu)
            longest = std::max(longest, totalLength(spans));
        const QString hole = longest == 0 ? QString()
                                          : fill(" The time in which they ran (%1) is left out; where most steps lack "
                                                 "some, it counts as idle without a known cause.",
                                                 formatDuration(double(longest)));
        warnings << fill("No kernel was recorded for %1 %2.%3 %4", formatCount(lost.count),
                         lost.count == 1 ? "launch" : "launches", hole, remedyFor(trace, Missing::KernelsOfLaunches));
    }
    if (const std::optional<EarlyEnd> early = analysis.run->earlyEnd) {
        warnings << fill("Code that had launched kernels goes on for %1 after a rank's last CUDA call. The GPU was "
                         "probably busy and no longer recorded, so the steps from then on are left out. %2",
                         formatDuration(double(early->untraced)),
                         trace.isAnyFileUnfinished() ? QString() : remedyFor(trace, Missing::KernelsOfLaunches))
                        .trimmed();
    }
    const auto compute = double(analysis.total.compute());
    if (analysis.total[Part::Graph] > 0) {
        warnings << fill("%1 of compute is CUDA graphs that were traced without their kernels, so the kernel tables "
                         "leave it out. %2",
                         formatShare(double(analysis.total[Part::Graph]), compute),
                         remedyFor(trace, Missing::GraphKernels));
    }
    if (const auto other = double(analysis.total[Part::Other]); other > thresholds::kUncategorisedShare * compute) {
        warnings << fill("%1 of compute is in kernels that no category rule knows. Name them with `--categories FILE`.",
                         formatShare(other, compute));
    }
}

Nanos timeBeforeRecording(const Analysis& analysis) {
    Nanos time = 0;
    for (const RankId rank : analysis.run->workers) {
        const Nanos start = recordingStart(analysis.trace(), analysis.trace().devices[rank]);
        time += overlapWith(analysis.spans[rank], {kAllTime.start, start});
    }
    return time;
}

void warnOfCauses(const Analysis& analysis, QStringList& warnings) {
    const Run& run = *analysis.run;
    if (const Nanos unknown = analysis.total[Part::Unknown];
        unknown > analysis.total.total() / thresholds::kUnexplainedOneIn) {
        const QString share = formatShare(double(unknown), double(analysis.total.total()));
        warnings
            << (2 * timeBeforeRecording(analysis) > unknown
                    ? fill("%1 of the time is idle without a known cause, mostly before a rank's recording began.",
                           share)
                    : fill("%1 of the time is idle without a known cause: no operation ends the gap, or its launch was "
                           "not recorded. %2",
                           share, remedyFor(run.trace, Missing::LaunchesAfterGaps)));
    }
    const char* word = run.trace.source->rangeWord();
    // Operators say what launched a kernel too.
    if (const double coverage = nvtxCoveragePercent(run.trace, analysis.referenceSpans()).value_or(100);
        coverage < thresholds::kLowCoveragePercent && !run.trace.hasOperatorLists) {
        warnings << (coverage == 0 ? fill("No kernel was launched inside any %1 range, so none can be attributed. %2",
                                          word, remedyFor(run.trace, Missing::RangesAroundLaunches))
                                   : fill("%1 coverage is low: %2 of kernel time was launched inside a range. The "
                                          "tables by range and phase miss the rest.",
                                          word, formatPercent(coverage)));
    }
    if (!run.stepPattern.isEmpty() && run.steps.source != StepSource::Labels) {
        warnings << fill("No %1 range that launches kernels matches the step pattern %2. `tables/nvtx_ranges.csv` "
                         "lists the names.",
                         word, named(run.stepPattern));
    }
}

void warnOfSharedGpus(const Run& run, QStringList& warnings) {
    std::map<std::pair<QString, int>, QStringList> ranksByGpu;
    for (const RankId rank : run.workers)
        ranksByGpu[run.trace.gpuIdentity(run.trace.devices[rank])] << QString::number(run.trace.devices[rank].number);
    QStringList sharers;
    for (const auto& entry : ranksByGpu) {
        if (entry.second.size() > 1)
            sharers << "ranks " + listed(entry.second) + " share one GPU";
    }
    if (!sharers.isEmpty())
        warnings << capitalized(listed(sharers, 3)) + ". Their times include each other's time slices, and their "
                                                      "collectives are far slower than between GPUs.";
}

void warnOfCollectives(const Analysis& analysis, QStringList& warnings) {
    const Trace& trace = analysis.trace();
    CommStats all;
    for (const auto& entry : analysis.comm.bySize)
        all.add(entry.second);
    if (all.kernels.count == 0)
        return;
    if (analysis.run->workers.size() == 1) {
        warnings << "The trace has collectives but only one rank, so waiting cannot be told from transfer. " +
                        remedyFor(trace, Missing::OtherRanks);
    } else if (all.partial > 0) {
        warnings << fill("Only %1 of the job's %2 ranks are here. Waiting for one of the others counts as transfer. %3",
                         formatCount(trace.rankCount), formatCount(trace.jobSize()),
                         remedyFor(trace, Missing::OtherRanks));
    } else if (all.unmatched > 0) {
        warnings << fill(
            "No partner on another rank was found for %1 of %2. Those count as transfer, with no verdict on waiting.",
            formatCount(all.unmatched), counted(all.kernels.count, "communication kernel"));
    }
    if (const double wait = waitForLateStart(analysis);
        percentOf(wait, analysis.length()) >= thresholds::kFindingPercent) {
        warnings << fill("The ranks began recording at different times, which costs the mean rank %1 of waiting in its "
                         "first collective. That is most of the waiting, so no rank is blamed. Record more steps.",
                         formatDuration(wait));
    }
    if (all.isFromRange && all.sized == 0)
        warnings << "NCCL's message sizes and communicators are not in this trace. " +
                        remedyFor(trace, Missing::MessageSizes);
    if (!trace.remedy(Missing::NvlinkUse).isEmpty() &&
        std::none_of(trace.counters.begin(), trace.counters.end(),
                     [](const Counter& c) { return c.role == Counter::NvlinkRx || c.role == Counter::NvlinkTx; }))
        warnings << "NVLink use was not recorded. " + remedyFor(trace, Missing::NvlinkUse);
}

/// A cluster may run a whole sweep at once, so that only the names tell its runs apart.
QString otherSettingsInNames(const Trace& trace) {
    std::map<QString, QStringList> values;
    for (const SourceFile& file : trace.files) {
        for (const RunName::Setting& setting : RunName(file.name()).settings) {
            if (setting.tellsRunsApart() && kindOfSetting(setting.key) != SettingKind::Repeat)
                values[setting.key] << setting.value;
        }
    }
    for (auto& [key, all] : values) {
        all.removeDuplicates();
        // What counts from 0 is a rank's place in its group.
        if (all.size() > 1 && !all.contains("0"))
            return fill("The files' names give %1 as %2", named(key), listed(all, 4));
    }
    return {};
}

void warnOfProcesses(const Run& run, QStringList& warnings) {
    const Trace& trace = run.trace;
    std::vector<bool> hasRank(trace.processes.size());
    QStringList helpers;
    for (RankId rank; rank < trace.rankCount; ++rank) {
        hasRank[trace.devices[rank].process] = true;
        if (!run.isWorker(rank))
            helpers << fill("%1 (pid %2)", trace.rankName(rank), QString::number(trace.pidOf(trace.devices[rank])));
    }
    if (!helpers.isEmpty())
        warnings << fill("Listed, but left out of all means for doing next to no GPU work: %1.", listed(helpers));

    QStringList silent;
    for (const Thread& thread : trace.threads) {
        const auto launches = [&](NameId name) { return run.traits.callKind(name) == CallKind::Launch; };
        if (trace.rankCount > 0 && !hasRank[thread.process] &&
            std::any_of(thread.calls.name.begin(), thread.calls.name.end(), launches))
            silent << QString::number(trace.processes[thread.process].pid);
    }
    silent.removeDuplicates();
    if (!silent.isEmpty()) {
        warnings << fill("No kernels were recorded for pid %1, which did launch work. %2", listed(silent),
                         remedyFor(trace, Missing::KernelsOfProcess));
    }
}

void warnOfModel(const Analysis& analysis, QStringList& warnings) {
    const ModelInputs& inputs = analysis.run->modelInputs;
    if (!inputs.problem.isEmpty())
        warnings << inputs.problem;
    if (analysis.model && !analysis.model->limits.problem.isEmpty())
        warnings << analysis.model->limits.problem;
    if (inputs.config && !inputs.options.file.isEmpty() && !(analysis.model && analysis.model->hasRoles))
        warnings << "The model's config was not used, as no transformer's layers were found in these steps.";
}

} // namespace

QString doubtThatOneRun(const Trace& trace) {
    // The usual run is spared compiling the patterns for names.
    if (trace.files.size() < 2)
        return {};
    QStringList names;
    for (const Index i : filesApart(trace))
        names << named(trace.files[i].name());
    const QString sign = names.isEmpty() ? otherSettingsInNames(trace)
                                         : fill("%1 %2 not captured at the same time as the first file",
                                                listed(names, 4), names.size() == 1 ? "was" : "were");
    return sign.isEmpty()
               ? sign
               : sign + ", yet all are analysed here as the ranks of one job. If they are separate runs, the "
                        "verdict means nothing: list them with `--sweep`, or compare two with `--baseline`.";
}

QStringList captureWarnings(const Analysis& analysis) {
    QStringList warnings = analysis.trace().warnings + analysis.run->sideFiles.warnings;
    warnOfKernels(analysis, warnings);
    warnOfCauses(analysis, warnings);
    warnOfSharedGpus(*analysis.run, warnings);
    warnOfCollectives(analysis, warnings);
    warnOfProcesses(*analysis.run, warnings);
    warnOfModel(analysis, warnings);
    return warnings;
}

} // namespace nsx
