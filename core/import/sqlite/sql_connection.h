#pragma once

#include "core/import/sqlite/rows.h"

#include <QStringList>

#include <memory>
#include <optional>

class QSqlQuery;

namespace nsx {

struct TableSchema {
    QString name;
    QStringList columns;
    bool hasRowId = true;
    // What the page scanner needs to know
    uint32_t rootPage = 0;
    std::optional<size_t> rowIdColumn;
    bool hasHiddenColumns = false;
    QStringList columnsWithDefault;

    std::optional<size_t> columnIndex(const char* column) const;
};

/// How a read of a table ended, from best to worst. Rows handed over before a failure are sound.
enum class ScanResult { Complete, Damaged };

/// A read-only QtSql connection to an untrusted database, for use on one thread.
class SqlConnection {
public:
    /// Throws an Error that names `shownPath` where the database cannot be opened.
    SqlConnection(const QString& databasePath, QString shownPath);
    ~SqlConnection();
    Q_DISABLE_COPY_MOVE(SqlConnection)

    /// Real tables only: a view or a virtual table could compute forever. Their columns are filled in by `describe`.
    /// Nothing where their list is damaged.
    std::optional<std::vector<TableSchema>> tables();
    /// Leaves out generated columns, for the same reason.
    void describe(TableSchema& table);
    std::optional<int64_t> countRows(const TableSchema& table);
    std::optional<int64_t> lastRowId(const TableSchema& table);
    /// Reads the whole table in row-id order, or only the row `onlyRow`.
    ScanResult scan(const TableSchema& table, const Fields& fields, const BatchVisitor& visit,
                    std::optional<int64_t> onlyRow = {});

private:
    std::optional<int64_t> selectNumber(const QString& expression, const TableSchema& table);

    QString m_name;
    QString m_shownPath;
    std::unique_ptr<QSqlQuery> m_query;
};

} // namespace nsx
