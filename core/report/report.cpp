#include "core/report/report.h"

#include "core/base/json.h"
#include "core/base/parallel.h"
#include "core/report/analysis_json.h"
#include "core/report/comparison_report.h"
#include "core/report/formats/table_files.h"
#include "core/report/model_pictures.h"
#include "core/report/pictures.h"
#include "core/report/summary_sections.h"
#include "core/report/table_sections.h"
#include "core/tables/catalog.h"

namespace nsx {
namespace {

Document documentOf(const Explanation& explanation, const Comparison* comparison, const Tables& tables,
                    const Outlooks& outlooks, const ReportOptions& options) {
    Document document;
    document.hasPictures = options.hasHtml;
    document.heading(1, "Nsight Systems LLM Hotspot Report");
    document.verdict(explanation.verdict);
    if (comparison) {
        document.link(fill("Against %1: %2 %3", named(comparison->baseline->analysis.run->title),
                           comparison->verdict.headline, comparison->verdict.outlook)
                          .trimmed(),
                      "comparison.md");
        document.picture([&] { return waterfallPicture(waterfallOf(*comparison)); });
        if (const std::optional<Waterfall> shortfall = shortfallOf(*comparison))
            document.picture([&] { return waterfallPicture(*shortfall); });
        document.picture([&] { return layerPicture(layerStrips(*comparison)); });
    }
    addSummarySections(document, explanation);
    outlooks.addTo(document);
    addTableSections(document, explanation.analysis, tables);
    return document;
}

std::vector<const char*> csvKeys() {
    std::vector<const char*> keys;
    for (const TableSpec& spec : tableCatalog()) {
        if (spec.hasCsv)
            keys.push_back(spec.key);
    }
    return keys;
}

QString csvPath(const char* key) {
    return fill("tables/%1.csv", key);
}

/// All are always written, so that none can be left over from an earlier run.
OutputFiles csvFiles(const Tables& tables) {
    const std::vector<const char*> keys = csvKeys();
    return parallelMap(keys.size(), [&](size_t i) { return OutputFile{csvPath(keys[i]), toCsv(tables.at(keys[i]))}; });
}

} // namespace

Document reportDocument(const Explanation& explanation, const Comparison* comparison, const ReportOptions& options) {
    return documentOf(explanation, comparison, buildReportTables(explanation.analysis, options),
                      Outlooks(explanation.analysis, options), options);
}

QByteArray onePage(const Explanation& explanation, const Comparison* comparison, ReportOptions options) {
    if (comparison)
        return comparisonPage(*comparison);
    options.hasHtml = true;
    return toHtml(reportDocument(explanation, nullptr, options), explanation.analysis.run->title).toUtf8();
}

OutputFiles onlyReportJson(const QByteArray& bytes) {
    OutputFiles files = comparisonFiles(nullptr, false);
    for (const char* key : csvKeys())
        files.push_back({csvPath(key)});
    files.insert(files.end(), {{"report.html"}, {"report.md"}, {"report.json", bytes}});
    return files;
}

QStringList inputsOf(const Explanation& explanation, const Comparison* comparison, const ReportOptions& options) {
    QStringList files = explanation.analysis.run->inputFiles() << options.phaseMapFile;
    return comparison ? files + comparison->baseline->analysis.run->inputFiles() : files;
}

ReportBasis prepareReport(const RunPtr& run, const WindowChoice& window, const ReportOptions& options) {
    const Analysis outline = outlineOf(run, window);
    ReportBasis basis;
    parallelRun({[&] { basis.explanation = explain(outline); },
                 [&] { basis.ofCapture = buildReportTables(outline, options, TableScope::Capture); }});
    return basis;
}

OutputFiles renderReport(const Explanation& explanation, const Comparison* comparison, const ReportOptions& options,
                         Tables ofCapture) {
    Tables tables;
    std::optional<Outlooks> outlooks;
    parallelRun({[&] { tables = buildReportTables(explanation.analysis, options, std::move(ofCapture)); },
                 [&] { outlooks.emplace(explanation.analysis, options); }});
    OutputFiles files;
    OutputFiles pages;
    parallelRun({[&] { files = csvFiles(tables); },
                 [&] {
                     const Document document = documentOf(explanation, comparison, tables, *outlooks, options);
                     const QString& title = explanation.analysis.run->title;
                     pages = comparisonFiles(comparison, options.hasHtml);
                     pages.push_back({"report.html", options.hasHtml ? std::optional(toHtml(document, title).toUtf8())
                                                                     : std::nullopt});
                     pages.push_back({"report.json", jsonBytes(reportJson(explanation, tables, *outlooks))});
                     pages.push_back({"report.md", toMarkdown(document).toUtf8()});
                 }});
    std::move(pages.begin(), pages.end(), std::back_inserter(files));
    return files;
}

} // namespace nsx
