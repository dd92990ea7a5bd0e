#include "core/compare/sweep/run_summary.h"

#include "core/base/json.h"
#include "core/base/limits.h"

// What version 0.1.0 did not write is asked for with `at`'s lenient twin, `lookUp`.

namespace nsx {
namespace {

/// A figure that no report holds.
struct OutOfRange {};

Json lookUp(const Json& json, const char* pointer) {
    const Json::json_pointer place(pointer);
    return json.contains(place) ? json[place] : Json();
}

double figureOf(const Json& json, double least = 0, double most = 1e17) {
    const auto figure = json.get<double>();
    if (figure < least || figure > most)
        throw OutOfRange();
    return figure;
}

std::optional<double> figureIfAny(const Json& json) {
    return json.is_null() ? std::nullopt : std::optional(figureOf(json));
}

/// Steps that mostly hold none, as an idle server's, give no rate.
std::optional<double> tokensIn(const Json& json) {
    const std::optional<double> tokens = figureIfAny(json);
    return tokens >= 0.5 ? tokens : std::nullopt;
}

std::optional<Index> countIfAny(const Json& json) {
    return json.is_null() ? std::nullopt : std::optional(Index(figureOf(json, 1, 1 << 24)));
}

QStringList textsIn(const Json& json) {
    QStringList texts;
    for (const Json& text : json)
        texts << text.get<QString>();
    return texts;
}

Budget budgetIn(const Json& parts, double divisor = 1) {
    Budget budget;
    for (const Part part : kParts)
        budget[part] = Nanos(figureOf(parts.value(partKey(part), Json(0))) / divisor);
    return budget;
}

/// Counts the workers, and returns a budget in the proportions of theirs.
Budget readRanks(const Json& ranks, RunSummary& summary) {
    Budget total;
    for (const Json& rank : ranks) {
        if (rank.at("is_helper").get<bool>())
            continue;
        ++summary.ranks;
        Json parts = rank.at("budget_ns");
        parts.update(rank.at("compute_ns"));
        parts.update(rank.at("idle_ns"));
        total += budgetIn(parts, double(ranks.size()));
    }
    return total;
}

void readJob(const Json& job, const Budget& budget, RunSummary& summary) {
    if (!job.is_null()) {
        summary.job = {countIfAny(job.at("gpus")), countIfAny(job.at("replicas"))};
        summary.sharesGpus = figureOf(job.at("physical_gpus")) < summary.ranks;
    } else if (summary.ranks > 1 || (summary.ranks == 1 && budget.comm() == 0)) {
        const bool isOneModel = summary.ranks == 1 || (budget.comm() > 0 && budget[Part::Optimizer] == 0);
        summary.job = {summary.ranks, isOneModel ? std::optional<Index>(1) : std::nullopt};
    }
}

void readClasses(const Json& classes, const Budget& ofWindow, RunSummary& summary) {
    for (const Json& row : classes) {
        const Json parts = lookUp(row, "/parts_ns");
        const std::optional<double> given = tokensIn(lookUp(row, "/given_tokens"));
        const RunSummary::Steps steps = {stepClassNamed(row.at("name").get<QString>()).value_or(StepClass::Other),
                                         {figureOf(row.at("mean_ms")) * 1e6,
                                          figureIfAny(lookUp(row, "/stddev_ms")).value_or(0) * 1e6,
                                          size_t(figureOf(row.at("count"), 1))},
                                         given ? given : tokensIn(row.at("tokens_per_step")),
                                         given.has_value(),
                                         parts.is_null() ? ofWindow : budgetIn(parts)};
        summary.isBudgetRough |= parts.is_null() && classes.size() > 1;
        if (steps.times.mean >= 1 && steps.budget.total() > 0)
            summary.classes.push_back(steps);
    }
}

std::vector<RunSummary::Fault> faultsIn(const Json& list, const char* percentKey) {
    std::vector<RunSummary::Fault> faults;
    for (const Json& one : list) {
        faults.push_back({one.at("kind").get<QString>(), one.at("title").get<QString>(),
                          figureIfAny(one.at(percentKey)), textsIn(one.at("recommendation"))});
    }
    return faults;
}

void readSettings(const Json& report, RunSummary& summary) {
    const auto measured = [&](const char* key, const Json& value) {
        if (!value.is_null() && value != Json(QString()))
            summary.settings.push_back({key,
                                        value.is_string()    ? value.get<QString>()
                                        : value.is_boolean() ? (value == true ? "yes" : "no")
                                                             : QString::number(std::llround(figureOf(value))),
                                        RunSetting::Trace});
    };
    measured("gpu", lookUp(report, "/analysis/ranks/0/gpu_name"));
    measured("engine", lookUp(report, "/analysis/steps/engine"));
    measured("layers", lookUp(report, "/analysis/model/layers"));
    measured("cuda_graphs", lookUp(report, "/analysis/job/cuda_graphs"));
    measured("profiler", lookUp(report, "/trace/files/0/profiler"));
    const Json metadata = lookUp(report, "/run/metadata");
    for (const auto& entry : metadata.items())
        summary.settings.push_back(
            {QString::fromStdString(entry.key()), entry.value().get<QString>(), RunSetting::Metadata});
    // Other scripts write that file too, and may put anything there.
    const Json command = lookUp(report, "/run/capture/target_command");
    if (std::all_of(command.begin(), command.end(), [](const Json& word) { return word.is_string(); }))
        addOptions(summary.settings, command.is_string() ? command.get<QString>().split(' ') : textsIn(command));
    addNameSettings(summary.settings, summary.name);
}

/// As the separate jobs of a Slurm array are, which a folder's files are easily taken for.
bool areStrangers(const Json& files, const Budget& budget) {
    return files.size() > 1 && budget.comm() == 0 &&
           !RunName(files.front().at("path").get<QString>().section('/', -2)).namesRank;
}

RunSummary read(const Json& report, const QString& name) {
    RunSummary summary = {.name = name,
                          .headline = report.at("verdict").at("headline").get<QString>(),
                          .caveat = report.at("verdict").value("caveat", Json("")).get<QString>(),
                          .warnings = textsIn(report.at("warnings")),
                          .isModelled = lookUp(report, "/trace/files/0/is_modelled") == true};
    const Json& analysis = report.at("analysis");
    if (!summary.isRead() || analysis.at("ranks").size() > limits::kRanks)
        throw OutOfRange();
    const Budget budget = readRanks(analysis.at("ranks"), summary);
    readJob(lookUp(analysis, "/job"), budget, summary);
    if (summary.caveat.isEmpty() && summary.ranks > 1 && areStrangers(report.at("trace").at("files"), budget))
        summary.caveat = "Its files overlap in time, but do not communicate and are not named as ranks.";
    if (summary.ranks > 0)
        readClasses(analysis.at("steps").at("classes"), budget, summary);
    summary.areStepsGuessed = lookUp(analysis, "/steps/is_guess") == true;
    summary.findings = faultsIn(report.at("findings"), "recoverable_pct");
    summary.opportunities = faultsIn(lookUp(report, "/opportunities"), "gain_pct");
    for (const Json& point : lookUp(analysis, "/scaling/points"))
        summary.projection[countIfAny(point.at("ranks")).value_or(1)] = figureOf(point.at("step_ms"), 1e-6) * 1e6;
    readSettings(report, summary);
    return summary;
}

} // namespace

RunSummary summaryOf(const Json& report, const QString& name, const QString& path) {
    try {
        if (report.at("format_version").get<double>() > kReportFormatVersion)
            throw Error(path, Message::tr("This report was written by a newer version."),
                        Message::tr("Update nsys-llm-explorer to open it."));
        return read(report, name);
    } catch (const Json::exception&) {
        // Reported below, like a figure out of range.
    } catch (const OutOfRange&) {
    }
    throw Error(path, Message::tr("This is not a report.json of nsys-llm-explain, or it is damaged."),
                Message::tr("Name the trace itself, or another copy of the report."));
}

} // namespace nsx
