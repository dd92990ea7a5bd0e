#include "core/report/report.h"

#include "core/base/json.h"
#include "core/report/analysis_json.h"
#include "core/report/document.h"
#include "core/report/kernel_tables.h"
#include "core/report/overview_tables.h"
#include "core/report/table_files.h"

namespace nsx {

OutputFiles renderReport(const Explanation& explanation, const ReportOptions& options) {
    const Analysis& analysis = explanation.analysis;
    const KernelStats stats = kernelStats(analysis.trace(), analysis.referenceSpans());
    const Table kernels = kernelTable(*analysis.run, stats, options);

    Document document;
    document.heading(1, "Nsight Systems LLM Hotspot Report");
    document.quote(explanation.verdict.headline, explanation.verdict.context);
    document.heading(2, "Warnings");
    document.bullets(explanation.warnings.isEmpty() ? QStringList("None.") : explanation.warnings);
    document.heading(2, "Where the time goes");
    document.table(budgetTable(analysis));
    document.table(rankTable(analysis));
    document.heading(2, "Hotspots");
    document.table(hotspotTable(analysis, HotspotGrouping::Kernel), 10);
    document.heading(2, "Global: top CUDA kernels (by total time)");
    document.table(kernels);

    Json json = explanationJson(explanation);
    json["metrics"]["top_kernels"] = {{"total_kernel_time_ns", stats.all.total}, {"kernels", toJson(kernels)}};
    return {{"tables/kernels.csv", toCsv(kernels)},
            {"report.json", jsonBytes(json)},
            {"report.md", toMarkdown(document).toUtf8()}};
}

} // namespace nsx
