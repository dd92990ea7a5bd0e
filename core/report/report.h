#pragma once

#include "core/compare/comparison.h"
#include "core/output/output.h"
#include "core/report/document.h"
#include "core/tables/table_input.h"

namespace nsx {

/// A run's explanation, with the tables that count its whole capture.
struct ReportBasis {
    ExplanationPtr explanation;
    Tables ofCapture;
};
/// Makes the two side by side, as much of the explanation keeps only one core busy. Throws an Error as `analyse` does.
ReportBasis prepareReport(const RunPtr& run, const WindowChoice& window, const ReportOptions& options);

/// Every file of a report. The command and the window's export both write exactly this.
/// `comparison` may be null, and `ofCapture` empty.
OutputFiles renderReport(const Explanation& explanation, const Comparison* comparison, const ReportOptions& options,
                         Tables ofCapture = {});

/// comparison.html or, without a comparison, report.html.
QByteArray onePage(const Explanation& explanation, const Comparison* comparison, ReportOptions options);

/// A report of which only report.json is left. Every other file is listed as absent.
OutputFiles onlyReportJson(const QByteArray& bytes);

/// The files that such a report was made from, which no output may replace.
QStringList inputsOf(const Explanation& explanation, const Comparison* comparison, const ReportOptions& options);

/// What report.md says, for a preview.
Document reportDocument(const Explanation& explanation, const Comparison* comparison, const ReportOptions& options);

} // namespace nsx
