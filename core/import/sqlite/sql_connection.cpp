#include "core/import/sqlite/sql_connection.h"

#include "core/base/error.h"
#include "core/base/limits.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QUrl>

#include <atomic>
#include <mutex>

namespace nsx {
namespace {

/// QtSql locks its list of connections too, but ThreadSanitizer misreads that lock when threads meet at it.
std::mutex registryMutex;

constexpr size_t kBatchRows = 4096;
constexpr size_t kBatchBytes = size_t(4) << 20;

QString identifier(QString name) {
    return '"' + name.replace('"', "\"\"") + '"';
}

/// Opened plainly, even a read-only connection leaves -wal and -shm files beside a write-ahead-log database.
/// `immutable` avoids that, but would ignore a log that is there.
QString uriOf(const QString& path) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    // Without the empty host, SQLite would take a Windows share's server for one, and refuse it.
    return (absolute.startsWith('/') ? "file://" : "file:///") +
           QString::fromLatin1(QUrl::toPercentEncoding(absolute, "/:")) +
           (QFileInfo(absolute + "-wal").size() > 0 ? "?mode=ro" : "?immutable=1");
}

/// SQLite does the type check, so that no oversized value is ever copied out. Text that is too long reads as 0.
QString expressionFor(const Field& field) {
    const QString column = identifier(field.name);
    if (field.type == Field::Integer)
        return QString("case when typeof(%1) in ('integer', 'real') then %1 end").arg(column);
    return QString("case when typeof(%1) not in ('text', 'blob') then null when length(%1) > %2 then 0 else %1 end")
        .arg(column, QString::number(limits::kTextBytes));
}

int64_t integerCell(const QVariant& value) {
    switch (value.isNull() ? QMetaType::UnknownType : value.typeId()) {
    case QMetaType::LongLong: return value.toLongLong();
    case QMetaType::Double: return integerFromReal(value.toDouble());
    default: return kNull;
    }
}

int64_t bytesCell(const QVariant& value, RowBatch& batch) {
    if (value.isNull())
        return kNull;
    const QByteArray bytes = value.toByteArray();
    if (value.typeId() == QMetaType::LongLong || size_t(bytes.size()) > limits::kTextBytes)
        return kTooLong;
    return batch.addBytes(bytes.constData(), size_t(bytes.size()));
}

} // namespace

std::optional<size_t> TableSchema::columnIndex(const char* column) const {
    for (qsizetype i = 0; i < columns.size(); ++i) {
        if (columns[i].compare(QLatin1String(column), Qt::CaseInsensitive) == 0)
            return size_t(i);
    }
    return std::nullopt;
}

SqlConnection::SqlConnection(const QString& databasePath, QString shownPath) : m_shownPath(std::move(shownPath)) {
    static std::atomic<int> connections = 0;
    m_name = "nsx-" + QString::number(++connections);
    std::unique_lock lock(registryMutex);
    if (!QSqlDatabase::isDriverAvailable("QSQLITE"))
        throw Error(m_shownPath, Message::tr("Qt's SQLite driver is not installed."),
                    Message::tr("Install the package libqt6sql6-sqlite."));
    {
        QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", m_name);
        database.setConnectOptions("QSQLITE_OPEN_READONLY;QSQLITE_OPEN_URI");
        database.setDatabaseName(uriOf(databasePath));
        if (database.open())
            m_query = std::make_unique<QSqlQuery>(database);
    }
    if (!m_query) {
        QSqlDatabase::removeDatabase(m_name);
        throw Error(m_shownPath, Message::tr("SQLite cannot open the file."),
                    Message::tr("Check that it still exists and may be read."));
    }
    lock.unlock();
    m_query->setForwardOnly(true);
    // Extension loading is off unless a program turns it on, and QtSql does not.
    for (const char* pragma : {"trusted_schema = off", "query_only = on", "cell_size_check = on", "mmap_size = 0"})
        m_query->exec(QString("pragma ") + pragma);
}

SqlConnection::~SqlConnection() {
    const std::lock_guard lock(registryMutex);
    m_query.reset();
    QSqlDatabase::removeDatabase(m_name);
}

std::optional<std::vector<TableSchema>> SqlConnection::tables() {
    static const QRegularExpression ordinary(R"(\Acreate\s+table\b)", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression withoutRowId(R"(\)[^)]*without\s+rowid[^)]*\z)",
                                                 QRegularExpression::CaseInsensitiveOption);
    std::vector<TableSchema> found;
    m_query->exec("select name, sql, rootpage from sqlite_master where type = 'table' and rootpage > 0 order by name");
    while (m_query->next()) {
        const QString sql = m_query->value(1).toString();
        if (ordinary.match(sql).hasMatch())
            found.push_back({.name = m_query->value(0).toString(),
                             .hasRowId = !withoutRowId.match(sql).hasMatch(),
                             .rootPage = m_query->value(2).toUInt()});
    }
    if (m_query->lastError().isValid())
        return std::nullopt;
    return found;
}

void SqlConnection::describe(TableSchema& table) {
    enum { Name = 1, Type, Default = 4, KeyPosition, Hidden };
    int keyColumns = 0;
    m_query->exec("pragma table_xinfo(" + identifier(table.name) + ')');
    while (m_query->next()) {
        if (m_query->value(Hidden).toInt() != 0) {
            table.hasHiddenColumns = true;
            continue;
        }
        if (m_query->value(KeyPosition).toInt() > 0 && ++keyColumns == 1 &&
            m_query->value(Type).toString().compare("integer", Qt::CaseInsensitive) == 0)
            table.rowIdColumn = size_t(table.columns.size());
        table.columns << m_query->value(Name).toString();
        if (!m_query->value(Default).isNull())
            table.columnsWithDefault << table.columns.last();
    }
    // A key of several columns, or a descending one, has an index of its own and is not the row id.
    if (table.rowIdColumn && m_query->exec("pragma index_list(" + identifier(table.name) + ')')) {
        constexpr int kOrigin = 3;
        while (m_query->next()) {
            if (m_query->value(kOrigin).toString() == "pk")
                table.rowIdColumn.reset();
        }
    }
}

std::optional<int64_t> SqlConnection::selectNumber(const QString& expression, const TableSchema& table) {
    if (!m_query->exec("select " + expression + " from " + identifier(table.name)) || !m_query->next())
        return std::nullopt;
    return m_query->value(0).toLongLong();
}

std::optional<int64_t> SqlConnection::countRows(const TableSchema& table) {
    return selectNumber("count(*)", table);
}

std::optional<int64_t> SqlConnection::lastRowId(const TableSchema& table) {
    return selectNumber("max(_rowid_)", table);
}

ScanResult SqlConnection::scan(const TableSchema& table, const Fields& fields, const BatchVisitor& visit,
                               std::optional<int64_t> onlyRow) {
    QStringList selected = {table.hasRowId ? "_rowid_" : "null"};
    for (const Field& field : fields)
        selected << (table.columnIndex(field.name) ? expressionFor(field) : "null");
    // Through another tool's covering index the rows would come in another order.
    QString sql = "select " + selected.join(", ") + " from " + identifier(table.name) + " not indexed";
    if (onlyRow)
        sql += " where _rowid_ = " + QString::number(*onlyRow);
    if (!m_query->exec(sql))
        return ScanResult::Damaged;

    RowBatch batch;
    batch.reset(fields.size());
    while (m_query->next()) {
        int64_t* cells = batch.addRows(1);
        *cells++ = integerCell(m_query->value(0));
        for (size_t i = 0; i < fields.size(); ++i) {
            const QVariant value = m_query->value(int(i) + 1);
            cells[i] = fields[i].type == Field::Integer ? integerCell(value) : bytesCell(value, batch);
        }
        if (batch.size() == kBatchRows || batch.byteCount() > kBatchBytes) {
            visit(batch);
            batch.reset(fields.size());
        }
    }
    visit(batch);
    return m_query->lastError().isValid() ? ScanResult::Damaged : ScanResult::Complete;
}

} // namespace nsx
