#include "core/report/sweep/sweep_report.h"

#include "core/base/json.h"
#include "core/compare/sweep/series.h"
#include "core/report/analysis_json.h"
#include "core/report/formats/table_files.h"
#include "core/report/pictures.h"
#include "core/report/summary_sections.h"
#include "core/report/sweep/plot_picture.h"
#include "core/tables/sweep/sweep_charts.h"
#include "core/tables/sweep/sweep_table.h"

namespace nsx {
namespace {

constexpr int kSweepFormatVersion = 1;

/// `flat` is the run's row in the table. What a table must spread over columns is nested here.
Json runJson(const Sweep::Row& row, const Json& flat) {
    Json json;
    for (const auto& column : flat.items()) {
        if (!column.key().ends_with("_ms") || column.key() == "step_ms")
            json[column.key()] = column.value();
    }
    json["budget_ms"] = Json::object();
    for (const StepShare& share : kStepShares) {
        if (row.hasSteps())
            json["budget_ms"][share.key] = flat.at(share.key + std::string("_ms"));
    }
    json["settings"] = Json::object();
    for (const RunSetting& setting : row.settings)
        json["settings"][setting.key.toStdString()] = setting.value;
    json["classes"] = Json::object();
    for (const RunSummary::Steps& steps : row.run.classes)
        json["classes"][stepClassKey(steps.kind)] = {{"steps", steps.times.count}, {"step_ms", steps.times.mean / 1e6}};
    json["verdict"] = row.run.isRead() ? Json(row.run.headline) : Json();
    json["warnings"] = row.run.warnings;
    return json;
}

Json sweepJson(const Sweep& sweep, const Table& table) {
    const auto nameOf = [&](std::optional<size_t> place) { return place ? Json(sweep.rows[*place].run.name) : Json(); };
    Json runs = toJson(table);
    for (size_t i = 0; i < runs.size(); ++i)
        runs[i] = runJson(sweep.rows[i], runs[i]);
    Json tasks = Json::array();
    for (const Task& task : sweep.tasks)
        tasks.push_back(task.lead + ' ' + task.text);
    return {{"format_version", kSweepFormatVersion},
            {"generated_at", reportTimestamp()},
            {"verdict", verdictJson(sweep.verdict)},
            {"class", stepClassKey(sweep.kind)},
            {"reference", nameOf(sweep.ranked().empty() ? std::nullopt : std::optional(sweep.reference))},
            {"best_for_latency", nameOf(sweep.fastest)},
            {"best_for_cost", nameOf(sweep.cheapest)},
            {"recommendation", tasks},
            {"warnings", sweep.warnings},
            {"runs", runs}};
}

void addCharts(Document& document, const Sweep& sweep) {
    const auto addPlot = [&](const Plot& plot, const char* caption) {
        if (!plot.dots.empty())
            document.heading(2, plot.title.english());
        document.picture([&] { return plotPicture(plot, caption); });
    };
    addPlot(costPlot(sweep), sweep.series.empty() ? "Each dot is a run"
                                                  : "Each dot is a run, and a line joins the same work on more GPUs");
    if (!sweep.ranked().empty())
        document.heading(2, "Where the time goes");
    std::vector<BudgetBar> bars = budgetBars(sweep);
    std::erase_if(bars, [](const BudgetBar& bar) { return bar.step == 0; });
    document.picture([&] { return budgetsPicture(bars, stepNoun(sweep.kind)); });
    addPlot(scalingPlot(sweep),
            "Each line starts on the ideal. A dashed one is a model, made from the smallest run alone");
}

void addDetail(Document& document, const Sweep& sweep, const std::vector<Table>& tables) {
    document.fold("The runs in figures, and the settings that differ");
    for (const Table& table : tables)
        document.table(table);
    document.paragraph("A step is the mean over its ranks. Speed-up is the reference's step over the run's. Efficiency "
                       "is the throughput a GPU against a run of the same work on another number of GPUs, which "
                       "`sweep.json` names. Compute, communication and idle time are shares of the step.");
    document.fold("Each run's own verdict and warnings");
    for (const Sweep::Row& row : sweep.rows) {
        document.paragraph(row.run.error + row.run.headline, row.label());
        document.bullets(row.run.warnings);
    }
    document.endFold();
    document.aside(fill("Written by nsys-llm-explain %1. Each run's report is under `runs/`.", NSX_VERSION));
}

Document sweepDocument(const Sweep& sweep, const Table& table, bool isPage) {
    const auto [main, rest] = splitForPage(table);
    Document document;
    document.hasPictures = isPage;
    document.heading(1, "Nsight Systems LLM Sweep");
    document.verdict(sweep.verdict);
    if (isPage)
        document.figures(sweep.verdict.figures);
    else
        document.table(main);
    document.warnings(sweep.verdict.withoutCaveat(sweep.warnings));
    document.tasks(sweep.tasks);
    if (isPage) {
        addCharts(document, sweep);
        document.aside(kWordsForNewcomers);
    }
    addDetail(document, sweep, isPage ? std::vector{main, rest} : std::vector{rest});
    return document;
}

} // namespace

OutputFiles renderSweep(const Sweep& sweep, bool hasHtml) {
    const Table table = sweepTable(sweep);
    const QString title = "A sweep of " + counted(int64_t(sweep.rows.size()), "run");
    return {{"tables/sweep.csv", toCsv(table)},
            {"sweep.html",
             hasHtml ? std::optional(toHtml(sweepDocument(sweep, table, true), title).toUtf8()) : std::nullopt},
            {"sweep.json", jsonBytes(sweepJson(sweep, table))},
            {"sweep.md", toMarkdown(sweepDocument(sweep, table, false)).toUtf8()}};
}

} // namespace nsx
