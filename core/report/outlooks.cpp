#include "core/report/outlooks.h"

#include "core/analysis/replay/replay.h"
#include "core/report/formats/table_files.h"
#include "core/report/replay_pictures.h"
#include "core/tables/families/replay_tables.h"

namespace nsx {
namespace {

Json predictionJson(const Prediction& prediction) {
    const bool hasStep = prediction.step.has_value();
    return {{"edits", textOf(prediction.edits)},
            {"class", stepClassKey(prediction.kind)},
            {"step_ms", hasStep ? Json(*prediction.step / 1e6) : Json()},
            {"change_pct", orNull(prediction.changePercent())},
            {"limited_by", hasStep ? Json(partKey(prediction.limit)) : Json()},
            {"limiting_range", prediction.limitingRange.isEmpty() ? Json() : Json(prediction.limitingRange)},
            {"assumptions", prediction.assumptions},
            {"reason", hasStep ? Json() : Json(prediction.refusal.english())}};
}

} // namespace

Outlooks::Outlooks(const Analysis& analysis, const ReportOptions& options)
    : scenarios(predictScenarios(analysis, options.whatIfs, options.hasHtml ? Pictures::With : Pictures::Without)),
      scaling(scalingOf(analysis)) {}

void Outlooks::addTo(Document& document) const {
    if (!scenarios.empty())
        document.heading(2, "What if");
    for (const Prediction& scenario : scenarios) {
        document.heading(3, named(textOf(scenario.edits)));
        document.paragraph(scenario.summary().english());
        document.picture([&] { return scenarioPicture(scenario); });
        document.bullets(scenario.assumptions);
    }
    if (scaling.points.empty())
        return;
    document.heading(2, "More GPUs");
    document.table(scalingTable(scaling));
    document.picture([&] { return scalingPicture(scaling); });
    document.paragraph(scaling.assumptions.join(' '));
}

void Outlooks::addTo(Json& json, const Explanation& explanation) const {
    json["plan"] = toJson(planTable(explanation));
    json["what_if"] = Json::array();
    for (const Prediction& scenario : scenarios)
        json["what_if"].push_back(predictionJson(scenario));
    const Replay& replay = *explanation.analysis.replay;
    json["analysis"]["replay"] = {{"reason", replay.isSound() ? Json() : Json(replay.refusal.english())},
                                  {"doubts", replay.doubts}};
    json["analysis"]["scaling"] =
        scaling.points.empty() ? Json()
                               : Json{{"points", toJson(scalingTable(scaling))}, {"assumptions", scaling.assumptions}};
}

void addPlan(Document& document, const Explanation& explanation) {
    const Analysis& analysis = explanation.analysis;
    if (!analysis.replay->isSound() && !explanation.findings.empty())
        return document.paragraph(analysis.replay->refusal.english() +
                                      " So each gain below is a bound, as if nothing hid behind the loss.",
                                  "No step is predicted:");
    if (explanation.plan.empty())
        return;
    const ClassStats& main = analysis.classes.front();
    document.paragraph(
        fill("The mean %1 takes %2. Each row replays it with that fix and all above it; `--what-if` takes the edits.",
             stepNoun(main.kind), formatDuration(main.mean)));
    document.table(planTable(explanation));
    if (const QStringList& assumptions = explanation.plan.back().after.assumptions; !assumptions.isEmpty())
        document.paragraph(assumptions.join(' '), "Assumed:");
}

} // namespace nsx
