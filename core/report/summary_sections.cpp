#include "core/report/summary_sections.h"

#include "core/base/format.h"
#include "core/report/pictures.h"
#include "core/tables/comm_tables.h"
#include "core/tables/overview_tables.h"
#include "core/tables/run_tables.h"
#include "core/tables/step_tables.h"

namespace nsx {
namespace {

void addFindings(Document& document, const Explanation& explanation) {
    document.heading(2, "What to do next");
    int number = 0;
    for (const Finding& finding : explanation.findings) {
        const QString gain = finding.recoverable ? fill(" (up to %1)", formatPercent(finding.percent)) : QString();
        document.heading(3, finding.title + gain);
        ++number;
        // The first one's sentences are the verdict.
        if (number > 1 && finding.recoverable)
            document.paragraph(finding.headline + ' ' + finding.outlook);
        if (number == 1)
            document.picture([&] { return findingPicture(explanation.analysis, finding); });
        document.bullets(finding.evidence);
        document.paragraph(finding.advice.join(' '), "Try:");
    }
    if (explanation.findings.empty())
        document.paragraph("No loss with a known cause reaches 5% of the time.");
    if (!explanation.ruledOut.isEmpty())
        document.paragraph(explanation.ruledOut, "Ruled out:");
}

/// Rows that round to nothing only lengthen the table.
Table withoutCrumbs(Table table, size_t shareColumn) {
    Table kept = {table.columns, {}, table.rows.empty() ? table.note : Message()};
    std::vector<std::optional<size_t>> moved(table.rows.size());
    for (size_t i = 0; i < table.rows.size(); ++i) {
        TableRow& row = table.rows[i];
        if (row.cells[shareColumn].number() < 0.1)
            continue;
        row.parent = row.parent ? moved[*row.parent] : std::nullopt;
        moved[i] = kept.add(std::move(row));
    }
    return kept;
}

void addBudget(Document& document, const Analysis& analysis) {
    document.heading(2, "Where the time goes");
    if (analysis.total.total() > 0) {
        document.paragraph(fill("%1 over the %2 analysed. Parts under 0.1% are only in report.json.",
                                analysis.run->workers.size() > 1 ? "The mean rank" : "The GPU",
                                formatDuration(analysis.length())));
    }
    document.picture([&] { return budgetPicture(analysis); });
    document.table(withoutCrumbs(budgetTable(analysis), 1));
    if (analysis.trace().rankCount > 1)
        document.table(rankTable(analysis), 64, "report.json");
    if (const Table stalls = withoutCrumbs(stallTable(analysis), 2); !stalls.rows.empty())
        document.table(stalls, 6);
}

} // namespace

void addVerdict(Document& document, const Verdict& verdict) {
    document.quote(verdict.headline, verdict.outlook);
    if (!verdict.context.isEmpty())
        document.quote({}, verdict.context);
}

void addSummarySections(Document& document, const Explanation& explanation) {
    const QStringList& warnings = explanation.warnings;
    const Analysis& analysis = explanation.analysis;
    document.heading(2, "Warnings");
    if (warnings.isEmpty())
        document.paragraph("None.");
    document.bullets(warnings);
    addFindings(document, explanation);
    addBudget(document, analysis);

    document.heading(2, "Steps");
    document.picture([&] { return stepsPicture(analysis); });
    document.table(stepClassTable(analysis));
    if (analysis.pausedTime() > 0)
        document.table(pauseTable(analysis), 5, "report.json");

    document.heading(2, "Hotspots");
    document.table(hotspotTable(analysis, HotspotGrouping::Kernel), 8);

    document.heading(2, "Communication");
    document.table(collectiveTable(*analysis.run, analysis.comm, true), 24, "report.json");
    if (!analysis.comm.bySize.empty())
        document.table(rankSkewTable(*analysis.run, analysis.comm), 64, "tables/nccl_rank_skew.csv");
    if (analysis.trace().files.size() > 1)
        document.table(fileTable(analysis.trace()), 16, "report.json");

    document.heading(2, "Run");
    document.table(runTable(*analysis.run), 30, "report.json");
    if (!analysis.run->sideFiles.gpus.empty()) {
        document.table(smiTable(*analysis.run), 16, "report.json");
        for (const SmiGpu::Sensor sensor : {SmiGpu::Utilization, SmiGpu::MemoryUsed, SmiGpu::Power})
            document.picture([&] { return smiPicture(analysis.run->sideFiles.gpus, sensor); });
    }
}

} // namespace nsx
