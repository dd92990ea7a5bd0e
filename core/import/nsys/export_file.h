#pragma once

#include "core/import/sqlite/database_copy.h"
#include "core/import/sqlite/page_scanner.h"

#include <mutex>
#include <set>

namespace nsx {

/// Null where there is none of that name, in any case.
const TableSchema* findTable(const std::vector<TableSchema>& tables, const char* name);

/// One export, open for reading. Several threads may scan its tables at once.
class ExportFile {
public:
    /// Throws an Error unless `path` is an export of Nsight Systems, or a report that can be exported.
    ExportFile(const QString& path, Progress& progress, bool usesPageScanner = true);

    const QString& path() const { return m_path; }
    const QString& databasePath() const { return m_database.path; }
    const std::shared_ptr<void>& keepAlive() const { return m_database.keepAlive; }
    const std::vector<TableSchema>& tables() const { return m_tables; }
    const TableSchema* table(const char* name) const { return findTable(m_tables, name); }
    /// The tables of which only a part could be read.
    QStringList damagedTables() const;

    /// Visits nothing where the table is missing.
    void scan(const char* tableName, const Fields& fields, const BatchVisitor& visit) const;
    template <typename Visit>
    void forEachRow(const char* tableName, const Fields& fields, const Visit& visit) const {
        scan(tableName, fields, [&](const RowBatch& batch) { batch.forEachRow(visit); });
    }
    /// Roughly; 0 where the table is missing.
    int64_t estimateRows(const char* tableName) const;
    /// The values of one column in a table's first few rows.
    std::vector<int64_t> firstValues(const char* tableName, const char* column) const;
    /// That of its last row; kNull where there is none.
    int64_t lastValue(const char* tableName, const char* column) const;

private:
    QString m_path;
    ReadableDatabase m_database;
    Progress& m_progress;
    std::vector<TableSchema> m_tables;
    std::optional<PageScanner> m_scanner;
    mutable std::mutex m_mutex;
    mutable std::set<QString> m_damaged;
};

} // namespace nsx
