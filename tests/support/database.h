#pragma once

#include <QStringList>
#include <QVariantList>

#include <vector>

namespace nsx::test {

struct SqlStatement {
    QString sql;
    QVariantList values; ///< One for each question mark.
};

/// Runs the statements in one transaction, creating the file if need be. A mistake in them ends the test program.
void execute(const QString& path, const std::vector<SqlStatement>& statements);

/// The first column of the first row. SQLite's own answer is a reference that shares no code with ours.
qint64 queryNumber(const QString& path, const QString& sql);

} // namespace nsx::test
