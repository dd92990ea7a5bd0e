#include "core/report/comparison_report.h"

#include "core/analysis/job_shape.h"
#include "core/base/format.h"
#include "core/base/json.h"
#include "core/report/analysis_json.h"
#include "core/report/comparison_document.h"
#include "core/report/formats/table_files.h"
#include "core/tables/comparison_tables.h"

namespace nsx {
namespace {

constexpr int kComparisonFormatVersion = 1;
constexpr size_t kItemsInFiles = 200;

Json bridgeJson(const Comparison& comparison, const Bridge& bridge) {
    const Table table = bridgeTable(comparison, bridge, kItemsInFiles, true);
    Json rows = toJson(table);
    for (size_t i = 0; i < rows.size(); ++i) {
        rows[i].erase("class");
        rows[i].erase(table.rows[i].parent ? "part" : "item");
    }
    return nested(table, std::move(rows), "items");
}

Json sideJson(const Explanation& side, const ClassStats* steps, double step) {
    const Run& run = *side.analysis.run;
    return {{"path", reportedPath(run)},
            {"ranks", run.workers.size()},
            {"steps", steps ? steps->steps.size() : 0},
            {"step_ms", step / 1e6},
            {"gpu_ms_per_step", step / 1e6 * double(run.workers.size())},
            {"tokens_per_step", steps ? orNull(steps->tokensAStep) : Json()},
            {"tokens_per_s", steps ? orNull(steps->tokensASecond()) : Json()},
            {"tokens_per_s_per_gpu", orNull(tokensASecondAGpu(side.analysis, steps))}};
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

QByteArray comparisonPage(const Comparison& comparison) {
    return toHtml(comparisonDocument(comparison, true),
                  comparison.baseline->analysis.run->title + " → " + comparison.candidate->analysis.run->title)
        .toUtf8();
}

OutputFiles comparisonFiles(const Comparison* comparison, bool hasHtml) {
    OutputFiles files = {{"tables/bridge.csv"}, {"comparison.json"}, {"comparison.md"}, {"comparison.html"}};
    if (!comparison)
        return files;
    // The parts alone, so that its changes add up as they stand.
    files[0].bytes = toCsv(bridgeTable(*comparison, comparison->basis(), 0));
    files[1].bytes = jsonBytes(comparisonJson(*comparison));
    files[2].bytes = toMarkdown(comparisonDocument(*comparison)).toUtf8();
    if (hasHtml)
        files[3].bytes = comparisonPage(*comparison);
    return files;
}

} // namespace nsx
