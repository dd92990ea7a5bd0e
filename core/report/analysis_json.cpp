#include "core/report/analysis_json.h"

#include "core/analysis/job_shape.h"
#include "core/base/json.h"
#include "core/compare/sweep/run_summary.h"
#include "core/findings/step_doubt.h"
#include "core/report/formats/table_files.h"
#include "core/tables/catalog.h"

#include <QDateTime>

namespace nsx {
namespace {

Json spanJson(const Trace& trace, Span span) {
    return {{"start_ns", span.start + trace.origin}, {"end_ns", span.end + trace.origin}};
}

Json partsJson(const Budget& budget, bool (*isIncluded)(Part)) {
    Json parts = Json::object();
    for (const Part part : kParts) {
        if (isIncluded(part))
            parts[partKey(part)] = budget[part];
    }
    return parts;
}

Json ranksJson(const Analysis& analysis) {
    const Trace& trace = analysis.trace();
    Json ranks = Json::array();
    for (RankId i; i < trace.rankCount; ++i) {
        const Rank& rank = trace.devices[i];
        const Budget& budget = analysis.budgets[i];
        ranks.push_back({{"rank", rank.number},
                         {"pid", trace.pidOf(rank)},
                         {"device_id", rank.deviceId},
                         {"gpu", rank.gpu.id},
                         {"gpu_name", rank.gpu.name},
                         {"is_helper", !analysis.run->isWorker(i)},
                         {"total_ns", totalLength(analysis.spans[i])},
                         {"budget_ns",
                          {{"compute", budget.compute()},
                           {"comm_wait", budget[Part::CommWait]},
                           {"comm_transfer", budget[Part::CommTransfer]},
                           {"copy", budget[Part::Copy]},
                           {"idle", budget.idle()}}},
                         {"compute_ns", partsJson(budget, isCompute)},
                         {"idle_ns", partsJson(budget, isIdle)}});
    }
    return ranks;
}

Json windowJson(const Analysis& analysis) {
    const bool isRange = analysis.choice.mode == WindowChoice::Range;
    Json window = {{"mode", isRange ? "range" : analysis.choice.toString()}};
    window.update(spanJson(analysis.trace(), analysis.bounds));
    window["class"] = analysis.choice.kind ? Json(stepClassKey(*analysis.choice.kind)) : Json();
    return window;
}

Json stepsJson(const Analysis& analysis) {
    const Steps& steps = analysis.run->steps;
    const QString pattern = suggestedStepPattern(*analysis.run);
    constexpr std::array sources = {"none", "labels", "pattern"};
    return {{"source", sources[size_t(steps.source)]},
            {"labels", steps.labels},
            {"engine", steps.engine ? Json(steps.engine->name) : Json()},
            {"is_guess", steps.isGuess},
            {"suggested_step", pattern.isEmpty() ? Json() : Json(pattern)},
            {"warmup_steps", steps.warmupCount()}};
}

Json jobJson(const Analysis& analysis) {
    const JobShape job = jobShapeOf(analysis);
    return {{"gpus", orNull(job.gpus)},
            {"replicas", orNull(job.replicas)},
            {"physical_gpus", physicalGpuCount(*analysis.run)},
            {"cuda_graphs", graphShare(analysis, analysis.classes.empty() ? nullptr : analysis.classes.data()) >
                                thresholds::kGraphedShare}};
}

/// What a sweep needs of each class beyond its row in the table.
void completeClasses(Json& rows, const Analysis& analysis) {
    for (size_t i = 0; i < analysis.classes.size(); ++i) {
        const ClassStats& stats = analysis.classes[i];
        const std::optional<double> tokens = tokensOf(*analysis.run, stats);
        Json budget = Json::object();
        for (const Part part : stats.budget.largest([](Part) { return true; }))
            budget[partKey(part)] = stats.budget[part];
        rows[i].update({{"stddev_ms", stats.deviation / 1e6},
                        {"given_tokens", tokens != stats.tokensAStep ? orNull(tokens) : Json()},
                        {"parts_ns", budget}});
    }
}

/// The catalog adds its tables.
Json modelJson(const Analysis& analysis) {
    if (!analysis.model)
        return nullptr;
    const Model& model = *analysis.model;
    const StepLimits& limits = model.limits;
    return {{"class", stepClassKey(model.kind)},
            {"layers", model.depth},
            {"passes", model.passes},
            {"layer_ms", model.layerTime() / 1e6},
            {"kernel_ms", model.kernelTime / 1e6},
            {"step_ms", model.stepTime / 1e6},
            {"floor_ms", limits.floor ? Json(*limits.floor / 1e6) : Json()},
            {"mbu_pct", orNull(limits.mbuPercent)},
            {"mfu_pct", orNull(limits.mfuPercent)},
            {"peak_gbps", orNull(limits.peakGbps)},
            {"assumptions", limits.assumptions}};
}

void addTable(Json& json, const TableSpec::InJson& place, const Table& table) {
    const Json::json_pointer pointer(place.pointer);
    if (place.form == TableSpec::InJson::RowsIfParent && json[pointer.parent_pointer()].is_null())
        return;
    json[pointer] = place.form == TableSpec::InJson::RowsBySize ? nested(table, toJson(table), "by_size")
                    : place.form == TableSpec::InJson::OnlyRow  ? toJson(table).front()
                                                                : toJson(table);
    if (place.form != TableSpec::InJson::RowsAndNote)
        return;
    Json& parent = json[pointer.parent_pointer()];
    if (!table.note.isEmpty())
        parent["note"] = table.note.english();
    for (const auto& [key, figure] : table.figures)
        parent[key] = toJson(figure, Unit::Number);
}

/// The keys under `metrics` whose order is fixed. The catalog fills them in, and any new key follows them.
Json metricsOutline() {
    Json metrics;
    for (const char* key : {"top_kernels", "by_pid", "gpu_idle", "launch_storm", "sync", "nvtx", "nvtx_kernel_time",
                            "nvtx_phases", "nvtx_kernel_phases", "barriers", "nccl", "nvlink_during_nccl",
                            "critical_path", "cuda_api_sum", "library_api_sum", "memory", "roofline"})
        metrics[key] = nullptr;
    return metrics;
}

Json fixJson(const Prediction& fix) {
    return {{"what_if", textOf(fix.edits)},
            {"predicted_step_ms", fix.step ? Json(*fix.step / 1e6) : Json()},
            {"predicted_class", fix.step ? Json(stepClassKey(fix.kind)) : Json()},
            {"then_limited_by", fix.step ? Json(partKey(fix.limit)) : Json()},
            {"assumptions", fix.assumptions}};
}

Json functionJson(const Trace& trace, const Finding::Code& code) {
    const Function& function = trace.stacks[code.function];
    return {{"name", trace.names.text(function.name)},
            {"file", trace.names.text(function.file)},
            {"line", code.line > 0 ? Json(code.line) : Json()},
            {"samples", code.samples > 0 ? Json(code.samples) : Json()}};
}

Json findingsJson(const Explanation& explanation) {
    const Trace& trace = explanation.analysis.trace();
    Json findings = Json::array();
    for (const Finding& finding : explanation.findings) {
        findings.push_back({{"kind", finding.kind},
                            {"subject", finding.subject.isEmpty() ? Json() : Json(finding.subject)},
                            {"rank", finding.rank ? Json(trace.devices[*finding.rank].number) : Json()},
                            {"severity", severityKey(finding.severity())},
                            {"title", finding.title},
                            {"summary", finding.summary()},
                            {"recoverable_ms", finding.recoverable ? Json(*finding.recoverable / 1e6) : Json()},
                            {"recoverable_pct", finding.recoverable ? Json(finding.percent) : Json()},
                            {"evidence", textsOf(finding.evidence)},
                            {"recommendation", finding.advice},
                            {"span", spanJson(trace, finding.events.span.value_or(explanation.analysis.bounds))}});
        findings.back().update(fixJson(finding.fix));
        findings.back()["function"] = finding.function ? functionJson(trace, *finding.function) : Json();
    }
    return findings;
}

Json opportunitiesJson(const Explanation& explanation) {
    Json opportunities = Json::array();
    for (const Opportunity& one : explanation.opportunities) {
        const auto aStep = [&](double time) { return one.cost.kind ? Json(time / 1e6) : Json(); };
        opportunities.push_back({{"kind", one.kind},
                                 {"subject", one.subject},
                                 {"title", one.title},
                                 {"summary", one.summary()},
                                 {"class", one.cost.kind ? Json(stepClassKey(*one.cost.kind)) : Json()},
                                 {"step_ms", aStep(one.work.lost)},
                                 {"gain_ms", aStep(one.cost.lost)},
                                 {"gain_pct", one.percent},
                                 {"evidence", textsOf(one.evidence)},
                                 {"recommendation", one.advice}});
        opportunities.back().update(fixJson(one.fix));
    }
    return opportunities;
}

Json nodeJson(const NodeFiles& node) {
    Json metadata = Json::object();
    for (const auto& [key, value] : node.metadata)
        metadata[key.toStdString()] = value;
    return {{"metadata", metadata}, {"capture", Json::parse(node.captureJson.toStdString())}};
}

Json runJson(const Run& run) {
    Json json = nodeJson(run.sideFiles.first());
    json["nvidia_smi"] = nullptr; // Holds the table's place.
    json["other_nodes"] = Json::array();
    for (const NodeFiles& node : std::span(run.sideFiles.nodes).subspan(1))
        json["other_nodes"].emplace_back(Json{{"host", node.host()}}).update(nodeJson(node));
    return json;
}

Json traceJson(const Run& run) {
    Json files = Json::array();
    for (const SourceFile& file : run.trace.files) {
        files.push_back({{"path", file.reportedPath()},
                         {"profiler", run.trace.source->profiler()},
                         {"exporter_version", file.exporterVersion},
                         {"is_modelled", file.isModelled},
                         {"clock_shift_ns", file.clockShift}});
    }
    return {{"path", reportedPath(run)}, {"files", files}};
}

} // namespace

QString reportedPath(const Run& run) {
    for (const SourceFile& file : run.trace.files) {
        if (file.path == run.paths.value(0))
            return file.reportedPath();
    }
    return run.paths.value(0);
}

QString reportTimestamp() {
    bool isFixed = false;
    const qint64 fixed = qgetenv("SOURCE_DATE_EPOCH").toLongLong(&isFixed);
    return (isFixed ? QDateTime::fromSecsSinceEpoch(fixed) : QDateTime::currentDateTime())
        .toUTC()
        .toString(Qt::ISODate);
}

Json verdictJson(const Verdict& verdict) {
    return {{"headline", verdict.headline},
            {"outlook", verdict.outlook},
            {"context", verdict.context},
            {"caveat", verdict.caveat}};
}

Json reportJson(const Explanation& explanation, const Tables& tables, const Outlooks& outlooks) {
    const Analysis& analysis = explanation.analysis;
    Json json = {{"format_version", kReportFormatVersion},
                 {"tool", {{"name", "nsys-llm-explain"}, {"version", NSX_VERSION}}},
                 {"generated_at", reportTimestamp()},
                 {"trace", traceJson(*analysis.run)},
                 {"verdict", verdictJson(explanation.verdict)},
                 {"warnings", explanation.warnings},
                 {"findings", findingsJson(explanation)},
                 {"opportunities", opportunitiesJson(explanation)},
                 {"plan", nullptr},
                 {"what_if", nullptr},
                 {"analysis",
                  {{"window", windowJson(analysis)},
                   {"ranks", ranksJson(analysis)},
                   {"job", jobJson(analysis)},
                   {"steps", stepsJson(analysis)},
                   {"model", modelJson(analysis)}}},
                 {"run", runJson(*analysis.run)},
                 {"metrics", metricsOutline()}};
    for (const TableSpec& spec : tableCatalog()) {
        if (spec.json.pointer)
            addTable(json, spec.json, tables.at(spec.key));
    }
    completeClasses(json["analysis"]["steps"]["classes"], analysis);
    outlooks.addTo(json, explanation);
    return json;
}

} // namespace nsx
