#include "core/report/table_sections.h"

#include "core/base/format.h"
#include "core/findings/model_summary.h"
#include "core/report/model_pictures.h"
#include "core/report/pictures.h"
#include "core/tables/catalog.h"

namespace nsx {
namespace {

void introduceBudget(Document& document, const Analysis& analysis) {
    if (analysis.total.total() > 0) {
        document.paragraph(fill("%1 over the %2 analysed. Parts under 0.1% are only in report.json.",
                                analysis.run->workers.size() > 1 ? "The mean rank" : "The GPU",
                                formatDuration(analysis.length())));
    }
    document.picture([&] { return budgetPicture(analysis); });
}

void drawSteps(Document& document, const Analysis& analysis) {
    document.picture([&] { return stepsPicture(analysis); });
}

void introduceModel(Document& document, const Analysis& analysis) {
    if (!analysis.model)
        return document.paragraph(whyNoModel(analysis).english());
    document.paragraph(
        (textsOf(describeStructure(*analysis.model)) + textsOf(describeLimits(*analysis.model))).join(' '));
    document.picture([&] { return layerPicture(layerStrips(analysis)); });
}

void closeModel(Document& document, const Analysis& analysis) {
    document.picture([&] { return rooflinePicture(rooflineOf(analysis)); });
    if (analysis.model && analysis.model->hasRoles) {
        document.paragraph(
            (analysis.model->limits.assumptions + QStringList("`tables/layer.csv` lists a layer's kernels."))
                .join(' '));
    }
}

void drawSamples(Document& document, const Analysis& analysis) {
    const std::vector<SmiGpu>& gpus = analysis.run->sideFiles.gpus;
    if (gpus.empty())
        return;
    for (const SmiGpu::Sensor sensor : {SmiGpu::Utilization, SmiGpu::MemoryUsed, SmiGpu::Power})
        document.picture([&] { return smiPicture(gpus, sensor); });
}

void announceScope(Document& document, const Analysis& analysis) {
    document.paragraph(
        analysis.choice.kind ? "From here on, the tables cover only the time of the chosen class's steps."
        : analysis.choice.mode == WindowChoice::Range ? "From here on, the tables cover only the chosen span."
                                                      : "From here on, the tables cover the whole capture.");
}

struct ReportSection {
    const char* heading;
    void (*before)(Document&, const Analysis&) = nullptr;
    void (*after)(Document&, const Analysis&) = nullptr;
    const char* fold = nullptr; ///< The title under which it and those after it are folded away.
};

/// Those whose place is fixed, then any other that the catalog names.
std::vector<ReportSection> listSections() {
    std::vector<ReportSection> sections = {
        {"Where the time goes", introduceBudget},
        {.heading = "The critical path",
         .fold = "The steps in detail: the critical path, the model, hotspots and communication"},
        {"Steps", drawSteps},
        {"The model", introduceModel, closeModel},
        {"Hotspots"},
        {"Communication"},
        {"Run", nullptr, drawSamples},
        {"Global critical path suspects", announceScope, nullptr, "Reference tables, and the method"},
        {"Top NCCL ops"},
        {"NVLink during NCCL"},
        {"Global: top CUDA kernels (by total time)"},
        {"Per-process breakdown"},
        {"Top CPU↔GPU barriers"},
        {"Global: launch storm"},
        {"Global: CPU↔GPU synchronization (CUDA runtime/driver)"},
        {"GPU idle estimate (from kernel timeline)"},
        {"NVTX ranges"},
        {"Phases"},
        {"Operators"},
        {"Host functions"},
        {"API summary"},
        {"Launch latency"},
        {"Stream overlap"},
        {"Memory"},
        {"Tensor and DRAM activity"}};
    for (const TableSpec& spec : tableCatalog()) {
        const auto isIts = [&](const ReportSection& section) {
            return qstrcmp(section.heading, spec.report.section) == 0;
        };
        if (spec.report.section && std::none_of(sections.begin(), sections.end(), isIts))
            sections.push_back({spec.report.section});
    }
    return sections;
}

void addMethod(Document& document) {
    document.heading(2, "Derivation & assumptions");
    document.bullets(
        {"Each instant of a rank goes to the first that applies of compute, waiting, transfer, copies and idle.",
         "A run's figures are means over its ranks.",
         "An idle gap is explained by the thread that launched the operation that ends it.",
         "Launches are linked to operations within their own process.",
         "A finding's share is its loss, and no instant counts in two.",
         "A predicted step comes from replaying a sample of steps with their dependencies.",
         "Collectives are timed by their kernels, not by the host's enqueue.",
         "Percentiles interpolate linearly. Kernel names are shortened here, and whole in the CSV and JSON files."});
}

} // namespace

void addTableSections(Document& document, const Analysis& analysis, const Tables& tables) {
    for (const ReportSection& section : listSections()) {
        if (section.fold)
            document.fold(section.fold);
        document.heading(2, QString(section.heading).replace("NVTX", analysis.trace().source->rangeWord()));
        if (section.before)
            section.before(document, analysis);
        for (const TableSpec& spec : tableCatalog()) {
            const TableSpec::InReport& place = spec.report;
            if (qstrcmp(place.section, section.heading) != 0)
                continue;
            const Table& table = tables.at(spec.key);
            document.table(place.excerpt ? place.excerpt(table, analysis) : table, place.rows, place.restIn);
        }
        if (section.after)
            section.after(document, analysis);
    }
    addMethod(document);
    document.endFold();
    document.aside(fill("Written by nsys-llm-explain %1 from %2.", NSX_VERSION, named(analysis.run->title)));
}

} // namespace nsx
