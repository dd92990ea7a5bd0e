#include "core/import/nsys/export_file.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/import/nsys/file_probe.h"
#include "core/import/nsys/nsys_export.h"

namespace nsx {
namespace {

/// The stride by which a table's progress is estimated: an export spends about this much on a row.
constexpr int64_t kBytesPerRow = 60;

struct StopScan {};

bool isNsightTable(const TableSchema& table) {
    return table.name.startsWith("CUPTI_ACTIVITY_KIND_") || table.name.startsWith("TARGET_INFO_") ||
           table.name == "NVTX_EVENTS" || table.name == "StringIds" || table.name == "META_DATA_EXPORT";
}

} // namespace

ExportFile::ExportFile(const QString& path, Progress& progress, bool usesPageScanner)
    : m_path(path), m_database(makeReadable(isNsysReport(path) ? exportReport(path, progress) : path, path,
                                            requireDatabase, progress)),
      m_progress(progress) {
    SqlConnection connection(databasePath(), m_path);
    const auto tables = connection.tables();
    if (!tables) {
        throw Error(m_path, Message::tr("The database's list of tables is damaged, or the export is unfinished."),
                    Message::tr("Copy the file again, or make it anew with `nsys export --type sqlite`."));
    }
    m_tables = *tables;
    if (m_tables.size() > limits::kTables)
        throw Error(
            m_path,
            Message::tr("The database has over %1 tables, which no export does.").with(formatCount(limits::kTables)),
            Message::tr("Export the report again."));
    for (TableSchema& table : m_tables)
        connection.describe(table);
    if (const auto format = PageFormat::of(databasePath()); format && usesPageScanner)
        m_scanner.emplace(databasePath(), *format);
    if (std::none_of(m_tables.begin(), m_tables.end(), isNsightTable)) {
        throw Error(m_path,
                    Message::tr("This SQLite database was not written by Nsight Systems: it has none of its tables."),
                    Message::tr("Make an export with `nsys export --type sqlite REPORT.nsys-rep`."));
    }
}

const TableSchema* findTable(const std::vector<TableSchema>& tables, const char* name) {
    const auto found = std::find_if(tables.begin(), tables.end(), [&](const TableSchema& table) {
        return table.name.compare(QLatin1String(name), Qt::CaseInsensitive) == 0;
    });
    return found == tables.end() ? nullptr : &*found;
}

QStringList ExportFile::damagedTables() const {
    const std::lock_guard lock(m_mutex);
    return {m_damaged.begin(), m_damaged.end()};
}

int64_t ExportFile::estimateRows(const char* tableName) const {
    const TableSchema* schema = table(tableName);
    if (!schema)
        return 0;
    return m_scanner && schema->hasRowId ? m_scanner->estimateRows(*schema)
                                         : SqlConnection(databasePath(), m_path).countRows(*schema).value_or(0);
}

std::vector<int64_t> ExportFile::firstValues(const char* tableName, const char* column) const {
    constexpr size_t kEnough = 255;
    std::vector<int64_t> values;
    try {
        forEachRow(tableName, {column}, [&](RowView row) {
            if (row.has(0))
                values.push_back(row[0]);
            if (values.size() == kEnough)
                throw StopScan();
        });
    } catch (const StopScan&) {
        return values;
    }
    return values;
}

int64_t ExportFile::lastValue(const char* tableName, const char* column) const {
    const TableSchema* schema = table(tableName);
    SqlConnection connection(databasePath(), m_path);
    int64_t value = kNull;
    if (const std::optional<int64_t> row = schema ? connection.lastRowId(*schema) : std::nullopt)
        connection.scan(
            *schema, {column}, [&](const RowBatch& batch) { value = batch.size() > 0 ? batch[0][0] : value; }, row);
    return value;
}

void ExportFile::scan(const char* tableName, const Fields& fields, const BatchVisitor& visit) const {
    const TableSchema* schema = table(tableName);
    if (!schema)
        return;
    const BatchVisitor visitAndReport = [&](const RowBatch& batch) {
        m_progress.advance(int64_t(batch.size()) * kBytesPerRow);
        visit(batch);
    };
    const ScanResult result = m_scanner && PageScanner::canScan(*schema, fields)
                                  ? m_scanner->scan(*schema, fields, visitAndReport)
                                  : SqlConnection(databasePath(), m_path).scan(*schema, fields, visitAndReport);
    if (result == ScanResult::Damaged) {
        const std::lock_guard lock(m_mutex);
        m_damaged.insert(schema->name);
    }
}

} // namespace nsx
