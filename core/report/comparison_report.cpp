#include "core/report/comparison_report.h"

#include "core/base/format.h"
#include "core/base/json.h"
#include "core/compare/narrative.h"
#include "core/report/analysis_json.h"
#include "core/report/formats/table_files.h"
#include "core/report/summary_sections.h"
#include "core/tables/comparison_tables.h"

namespace nsx {
namespace {

constexpr int kComparisonFormatVersion = 1;
constexpr size_t kItemsInFiles = 200;

Json bridgeJson(const Comparison& comparison, const Bridge& bridge) {
    const Table table = bridgeTable(comparison, bridge, kItemsInFiles, true);
    Json rows = toJson(table);
    Json parts = Json::array();
    for (size_t i = 0; i < rows.size(); ++i) {
        rows[i].erase("class");
        rows[i].erase(table.rows[i].parent ? "part" : "item");
        if (table.rows[i].parent)
            parts.back()["items"].push_back(std::move(rows[i]));
        else
            parts.emplace_back(std::move(rows[i]))["items"] = Json::array();
    }
    return parts;
}

Json sideJson(const Explanation& side, const ClassStats* steps, double step) {
    const Run& run = *side.analysis.run;
    return {{"path", reportedPath(run)},
            {"ranks", run.workers.size()},
            {"steps", steps ? steps->steps.size() : 0},
            {"step_ms", step / 1e6},
            {"gpu_ms_per_step", step / 1e6 * double(run.workers.size())},
            {"tokens_per_step", steps ? orNull(steps->tokensAStep) : Json()},
            {"tokens_per_s", steps ? orNull(steps->tokensASecond()) : Json()}};
}

Json comparisonJson(const Comparison& comparison) {
    const Bridge& basis = comparison.basis();
    Json reasons = Json::array();
    for (const Comparison::Reason& reason : comparison.reasons)
        reasons.push_back({{"title", reason.finding.title},
                           {"ms", reason.time / 1e6},
                           {"evidence", textsOf(reason.finding.evidence)}});
    Json others = Json::array();
    for (size_t i = 1; i < comparison.bridges.size(); ++i) {
        const Bridge& bridge = comparison.bridges[i];
        others.push_back({{"basis", bridge.basis()},
                          {"baseline_ms", bridge.step.baseline / 1e6},
                          {"candidate_ms", bridge.step.candidate / 1e6},
                          {"bridge", bridgeJson(comparison, bridge)}});
    }
    const auto token = comparison.timeAToken;
    return {{"format_version", kComparisonFormatVersion},
            {"generated_at", reportTimestamp()},
            {"basis", basis.basis()},
            {"verdict", outcomeKey(comparison.outcome)},
            {"summary", (comparison.verdict.headline + ' ' + comparison.verdict.outlook).trimmed()},
            {"speedup", comparison.speedup()},
            {"speedup_per_token", token ? Json(ratio(token->baseline, token->candidate)) : Json()},
            {"noise_margin_ms", basis.margin() / 1e6},
            {"scaling_efficiency_pct", orNull(comparison.efficiencyPercent())},
            {"ideal_step_ms", comparison.rankRatio ? Json(comparison.ideal(basis.step.baseline) / 1e6) : Json()},
            {"projected_step_ms", comparison.projection ? Json(comparison.projection->step.value_or(0) / 1e6) : Json()},
            {"projection_assumptions", comparison.projection ? comparison.projection->assumptions : QStringList()},
            {"baseline", sideJson(*comparison.baseline, basis.baselineSteps, basis.step.baseline)},
            {"candidate", sideJson(*comparison.candidate, basis.candidateSteps, basis.step.candidate)},
            {"bridge", bridgeJson(comparison, basis)},
            {"roles", toJson(rolePairTable(comparison))},
            {"reasons", reasons},
            {"other_classes", others},
            {"settings", toJson(settingsTable(comparison))},
            {"warnings", comparison.warnings}};
}

} // namespace

Document comparisonDocument(const Comparison& comparison) {
    Document document;
    document.heading(1, "Nsight Systems LLM Run Comparison");
    addVerdict(document, comparison.verdict);
    QStringList figures;
    for (const KeyFigure& figure : comparison.verdict.figures)
        figures << capitalized(figure.caption) + ": " + figure.value + '.';
    document.paragraph(figures.join(' '));
    if (comparison.projection)
        document.paragraph(comparison.projection->assumptions.join(' '), "The projection assumes:");
    if (!comparison.warnings.isEmpty())
        document.heading(2, "Warnings");
    document.bullets(comparison.warnings);

    if (!comparison.reasons.empty())
        document.heading(2, reasonsHeading(comparison).english());
    for (const Comparison::Reason& reason : comparison.reasons)
        document.paragraph((textsOf(reason.finding.evidence) + reason.finding.advice).join(' '),
                           fill("%1: %2.", reason.finding.title, formatChange(reason.time)));

    for (const Bridge& bridge : comparison.bridges) {
        const bool isBasis = &bridge == &comparison.basis();
        document.heading(2, fill("From A to B, a %1", bridge.noun()));
        document.paragraph(fill("%1 becomes %2. The changes below add up to that %3.",
                                formatDuration(bridge.step.baseline), formatDuration(bridge.step.candidate),
                                formatChange(bridge.step.delta())));
        document.table(bridgeTable(comparison, bridge, 0), isBasis ? SIZE_MAX : 6, "comparison.json");
        if (!isBasis)
            continue;
        if (comparison.models) {
            document.heading(3, "Role by role");
            document.table(rolePairTable(comparison));
            document.heading(3, "A layer, part by part");
            document.table(layerPairTable(comparison), 40);
        }
        document.heading(3, "Kernels");
        document.table(bridgeItemTable(comparison, true), 12, "comparison.json");
        document.heading(3, "Host ranges");
        document.table(bridgeItemTable(comparison, false), 6, "comparison.json");
    }
    document.heading(2, "Step times");
    document.table(stepTimesTable(comparison));
    document.heading(2, "Run settings");
    document.table(settingsTable(comparison));
    return document;
}

OutputFiles comparisonFiles(const Comparison* comparison) {
    OutputFiles files = {{"tables/bridge.csv"}, {"comparison.json"}, {"comparison.md"}};
    if (comparison) {
        // The parts alone, so that its changes add up as they stand.
        files[0].bytes = toCsv(bridgeTable(*comparison, comparison->basis(), 0));
        files[1].bytes = jsonBytes(comparisonJson(*comparison));
        files[2].bytes = toMarkdown(comparisonDocument(*comparison)).toUtf8();
    }
    return files;
}

} // namespace nsx
