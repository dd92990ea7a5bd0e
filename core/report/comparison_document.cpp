#include "core/report/comparison_document.h"

#include "core/analysis/job_shape.h"
#include "core/base/format.h"
#include "core/compare/comparison_tasks.h"
#include "core/compare/narrative.h"
#include "core/report/model_pictures.h"
#include "core/report/pictures.h"
#include "core/report/summary_sections.h"
#include "core/tables/comparison_tables.h"

namespace nsx {
namespace {

constexpr const char* kNoTokens =
    "Tokens a second a GPU are not known: that takes an engine's step labels or `--tokens`, and all of a job's ranks.";

void addFigures(Document& document, const Comparison& comparison) {
    const Bridge& basis = comparison.basis();
    const std::optional<double> a = tokensASecondAGpu(comparison.baseline->analysis, basis.baselineSteps);
    const std::optional<double> b = tokensASecondAGpu(comparison.candidate->analysis, basis.candidateSteps);
    std::vector<KeyFigure> figures = comparison.verdict.figures;
    if (a && b)
        figures.push_back({formatNumber(*a) + " → " + formatNumber(*b), "tokens a second a GPU"});
    document.figures(figures);
    if (document.hasPictures && !figures.empty() && !(a && b))
        document.aside(kNoTokens);
}

void addCharts(Document& document, const Comparison& comparison) {
    const Bridge& basis = comparison.basis();
    const auto barOf = [](const char* side, const Analysis& analysis, const ClassStats* steps, double step) {
        return BudgetBar{side + analysis.run->title, budgetOf(analysis, steps), step};
    };
    document.heading(2, "Where the time goes");
    document.picture([&] {
        return budgetsPicture(
            {barOf("A: ", comparison.baseline->analysis, basis.baselineSteps, basis.step.baseline),
             barOf("B: ", comparison.candidate->analysis, basis.candidateSteps, basis.step.candidate)},
            basis.noun());
    });
    // The page has room for one waterfall: the one whose bars the reasons explain.
    const std::optional<Waterfall> shortfall = isScalingUp(comparison) ? shortfallOf(comparison) : std::nullopt;
    document.picture([&] { return waterfallPicture(shortfall ? *shortfall : waterfallOf(comparison)); });
}

void addReasons(Document& document, const Comparison& comparison) {
    if (!comparison.reasons.empty())
        document.heading(2, reasonsHeading(comparison).english());
    for (const Comparison::Reason& reason : comparison.reasons)
        document.paragraph((textsOf(reason.finding.evidence) + reason.finding.advice).join(' '),
                           fill("%1: %2.", reason.finding.title, formatChange(reason.time)));
}

void addBridge(Document& document, const Comparison& comparison, const Bridge& bridge, size_t rows) {
    document.heading(2, fill("From A to B, a %1", bridge.noun()));
    document.paragraph(fill("%1 becomes %2. The changes below add up to that %3.", formatDuration(bridge.step.baseline),
                            formatDuration(bridge.step.candidate), formatChange(bridge.step.delta())));
    document.table(bridgeTable(comparison, bridge, 0), rows, "comparison.json");
}

void addItems(Document& document, const Comparison& comparison) {
    if (comparison.models) {
        document.heading(3, "Role by role");
        document.table(rolePairTable(comparison));
        document.heading(3, "A layer, part by part");
        document.picture([&] { return layerPicture(layerStrips(comparison)); });
        document.table(layerPairTable(comparison), 40);
    }
    document.heading(3, "Kernels");
    document.table(bridgeItemTable(comparison, true), 12, "comparison.json");
    document.heading(3, "Host ranges");
    document.table(bridgeItemTable(comparison, false), 6, "comparison.json");
}

} // namespace

Document comparisonDocument(const Comparison& comparison, bool isPage) {
    Document document;
    document.hasPictures = isPage;
    document.heading(1, "Nsight Systems LLM Run Comparison");
    document.verdict(comparison.verdict);
    addFigures(document, comparison);
    document.warnings(comparison.verdict.withoutCaveat(comparison.warnings));
    if (isPage)
        addCharts(document, comparison);
    document.tasks(tasksAfter(comparison));
    if (isPage)
        document.aside(kWordsForNewcomers);

    if (isPage && !comparison.reasons.empty())
        document.fold("The reasons, with their evidence");
    addReasons(document, comparison);
    document.fold("The change, by part, role, kernel and range");
    addBridge(document, comparison, comparison.basis(), SIZE_MAX);
    addItems(document, comparison);
    for (const Bridge& other : std::span(comparison.bridges).subspan(1))
        addBridge(document, comparison, other, 6);
    document.fold("Step times and run settings");
    document.heading(2, "Step times");
    document.table(stepTimesTable(comparison));
    if (comparison.projection)
        document.paragraph(comparison.projection->assumptions.join(' '), "The projection assumes:");
    document.heading(2, "Run settings");
    document.table(settingsTable(comparison));
    document.endFold();
    return document;
}

} // namespace nsx
