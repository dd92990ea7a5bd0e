#pragma once

#include <QStringList>

namespace nsx {

/// Whether the file has the first keys of a report.json of ours, under any name.
bool beginsAsReport(const QString& path);
/// The same, or whether it is named as one and may be damaged.
bool isStoredReport(const QString& path);

/// Whether a trace that the report was made from lies in one of `folders`. False where the report cannot be read.
bool isTraceOfReportIn(const QStringList& folders, const QString& report);

} // namespace nsx
