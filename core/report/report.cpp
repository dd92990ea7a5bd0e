#include "core/report/report.h"

#include "core/base/json.h"
#include "core/report/analysis_json.h"
#include "core/report/comm_tables.h"
#include "core/report/document.h"
#include "core/report/kernel_tables.h"
#include "core/report/step_tables.h"
#include "core/report/summary_sections.h"
#include "core/report/table_files.h"

namespace nsx {

OutputFiles renderReport(const Explanation& explanation, const ReportOptions& options) {
    const Analysis& analysis = explanation.analysis;
    const KernelStats stats = kernelStats(analysis.trace(), analysis.referenceSpans());
    const Table kernels = kernelTable(*analysis.run, stats, options);

    Document document;
    document.heading(1, "Nsight Systems LLM Hotspot Report");
    addVerdict(document, explanation.verdict);
    addSummarySections(document, explanation, explanation.warnings);
    document.heading(2, "Global: top CUDA kernels (by total time)");
    document.table(kernels);

    Json json = explanationJson(explanation);
    json["metrics"]["top_kernels"] = {{"total_kernel_time_ns", stats.all.total}, {"kernels", toJson(kernels)}};
    return {{"tables/kernels.csv", toCsv(kernels)},
            {"tables/nvlink_during_nccl.csv",
             toCsv(nvlinkTable(*analysis.run, std::vector(analysis.spans.size(), analysis.referenceSpans())))},
            {"tables/nccl_rank_skew.csv", toCsv(rankSkewTable(*analysis.run, analysis.comm))},
            {"tables/steps.csv", toCsv(stepTable(analysis))},
            {"report.json", jsonBytes(json)},
            {"report.md", toMarkdown(document).toUtf8()}};
}

} // namespace nsx
