#include "core/compare/settings.h"

#include "core/analysis/job_shape.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"

namespace nsx {
namespace {

using Values = std::vector<std::pair<QString, QString>>;

QString versionAndSettings(const Trace& trace) {
    QStringList words =
        QStringList(trace.files.empty() ? QString() : trace.files.front().exporterVersion) + profilerSettings(trace);
    words.removeAll(QString());
    return words.join(", ");
}

Values settingsOf(const Analysis& analysis, const ClassStats* steps) {
    const Run& run = *analysis.run;
    const double graphs = graphShare(analysis, steps);
    Values values = {
        {QT_TR_NOOP("GPU"), gpuModels(run)},
        {QT_TR_NOOP("Ranks"), QString::number(run.workers.size())},
        {QT_TR_NOOP("Physical GPUs"), QString::number(physicalGpuCount(run))},
        {QT_TR_NOOP("Engine"), run.steps.engine ? run.steps.engine->name : QString()},
        {QT_TR_NOOP("CUDA graphs"), graphs == 0                          ? QT_TR_NOOP("no")
                                    : analysis.total[Part::Graph] > 0    ? QT_TR_NOOP("yes, traced as a whole")
                                    : graphs > thresholds::kGraphedShare ? QT_TR_NOOP("yes")
                                                                         : QT_TR_NOOP("in part")},
        {QT_TR_NOOP("Tokens a step"),
         steps && steps->tokensAStep ? formatCount(std::llround(*steps->tokensAStep)) : QString()},
        {QT_TR_NOOP("Kernels a step"), steps ? formatCount(std::llround(steps->kernelsAStep)) : QString()},
        {QT_TR_NOOP("Steps compared"), steps ? formatCount(int64_t(steps->steps.size())) : QT_TR_NOOP("none")},
        {run.trace.source->profiler(), versionAndSettings(run.trace)}};
    // What differs between any two captures says nothing about these.
    static const QRegularExpression incidental(R"(\A(run_id|date.*|.*_ts|slurm_job_id|command_nsys_.*|nvidia_smi)\z)");
    for (const NodeFiles::Entries* entries : {&run.sideFiles.first().metadata, &run.sideFiles.first().capture}) {
        std::copy_if(entries->begin(), entries->end(), std::back_inserter(values),
                     [](const auto& entry) { return !entry.first.contains(incidental); });
    }
    return values;
}

} // namespace

QString gpuModels(const Run& run) {
    QStringList models;
    for (const RankId rank : run.workers)
        models << run.trace.devices[rank].gpu.name;
    models.removeDuplicates();
    models.sort();
    return models.join(", ");
}

QStringList profilerSettings(const Trace& trace) {
    return trace.files.empty() ? QStringList() : trace.files.front().settings;
}

std::vector<Comparison::Setting> compareSettings(const Comparison& comparison) {
    std::vector<Comparison::Setting> settings;
    for (const auto& [name, value] : settingsOf(comparison.baseline->analysis, comparison.basis().baselineSteps))
        settings.push_back({name, value});
    for (const auto& entry : settingsOf(comparison.candidate->analysis, comparison.basis().candidateSteps)) {
        const auto found = std::find_if(settings.begin(), settings.end(),
                                        [&](const Comparison::Setting& s) { return s.name == entry.first; });
        (found == settings.end() ? settings.emplace_back(Comparison::Setting{entry.first}) : *found).candidate =
            entry.second;
    }
    std::erase_if(settings, [](const Comparison::Setting& s) { return s.baseline.isEmpty() && s.candidate.isEmpty(); });
    std::stable_partition(settings.begin(), settings.end(),
                          [](const Comparison::Setting& s) { return s.baseline != s.candidate; });
    return settings;
}

} // namespace nsx
