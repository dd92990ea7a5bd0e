#pragma once

#include "core/import/sqlite/page_file.h"
#include "core/import/sqlite/sql_connection.h"

namespace nsx {

/// Reads a table by walking its b-tree's pages, several times as fast as SQLite does. SqlConnection remains the
/// fallback, and the reference that this is tested against.
class PageScanner {
public:
    PageScanner(QString path, const PageFormat& format) : m_path(std::move(path)), m_format(format) {}

    /// False for what only SQLite can answer: no row ids, generated columns, or a wanted column with a default value.
    static bool canScan(const TableSchema& table, const Fields& fields);

    /// Decodes ranges of pages on up to four cores, and hands them over in order. Damaged pages and rows are left out.
    ScanResult scan(const TableSchema& table, const Fields& fields, const BatchVisitor& visit) const;
    /// From a sample of its pages.
    int64_t estimateRows(const TableSchema& table) const;

private:
    QString m_path;
    PageFormat m_format;
};

} // namespace nsx
