#pragma once

#include <QStringList>

namespace nsx {

/// Whether the file is a report.json of ours, whole or damaged, under any name.
bool isStoredReport(const QString& path);

/// Whether a trace that the report was made from lies in one of `folders`. False where the report cannot be read.
bool isTraceOfReportIn(const QStringList& folders, const QString& report);

} // namespace nsx
