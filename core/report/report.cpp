#include "core/report/report.h"

#include "core/base/json.h"
#include "core/base/parallel.h"
#include "core/report/analysis_json.h"
#include "core/report/comparison_report.h"
#include "core/report/formats/table_files.h"
#include "core/report/pictures.h"
#include "core/report/reference.h"
#include "core/report/summary_sections.h"
#include "core/tables/step_tables.h"

namespace nsx {
namespace {

struct Contents {
    Document document;
    Reference reference;
};

Contents buildContents(const Explanation& explanation, const Comparison* comparison, const ReportOptions& options) {
    Contents contents;
    Document& document = contents.document;
    document.hasPictures = options.hasHtml;
    document.heading(1, "Nsight Systems LLM Hotspot Report");
    addVerdict(document, explanation.verdict);
    if (comparison) {
        document.link(fill("Against %1: %2 %3", named(comparison->baseline->analysis.run->title),
                           comparison->verdict.headline, comparison->verdict.outlook)
                          .trimmed(),
                      "comparison.md");
        document.picture([&] { return waterfallPicture(waterfallOf(*comparison)); });
    }
    parallelRun({[&] { contents.reference = buildReference(explanation.analysis, options); },
                 [&] { addSummarySections(document, explanation); }});
    addReferenceSections(document, explanation.analysis, contents.reference);
    return contents;
}

} // namespace

Document reportDocument(const Explanation& explanation, const Comparison* comparison, const ReportOptions& options) {
    return buildContents(explanation, comparison, options).document;
}

QStringList inputsOf(const Explanation& explanation, const Comparison* comparison, const ReportOptions& options) {
    QStringList files = explanation.analysis.run->inputFiles() << options.phaseMapFile;
    return comparison ? files + comparison->baseline->analysis.run->inputFiles() : files;
}

OutputFiles renderReport(const Explanation& explanation, const Comparison* comparison, const ReportOptions& options) {
    const Contents contents = buildContents(explanation, comparison, options);
    OutputFiles files;
    OutputFiles pages;
    parallelRun({[&] { files = referenceFiles(contents.reference); },
                 [&] {
                     Json json = explanationJson(explanation);
                     json["metrics"] = referenceJson(contents.reference);
                     pages = comparisonFiles(comparison);
                     pages.push_back({"tables/steps.csv", toCsv(stepTable(explanation.analysis))});
                     pages.push_back(
                         {"report.html",
                          options.hasHtml
                              ? std::optional(toHtml(contents.document, explanation.analysis.run->title).toUtf8())
                              : std::nullopt});
                     pages.push_back({"report.json", jsonBytes(json)});
                     pages.push_back({"report.md", toMarkdown(contents.document).toUtf8()});
                 }});
    std::move(pages.begin(), pages.end(), std::back_inserter(files));
    return files;
}

} // namespace nsx
