#include "tests/support/database.h"

#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>

namespace nsx::test {
namespace {

template <typename Work>
void withDatabase(const QString& path, const Work& work) {
    const QString connection = "test support";
    {
        QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", connection);
        database.setDatabaseName(path);
        if (!database.open())
            qFatal("%s: %s", qPrintable(path), qPrintable(database.lastError().text()));
        QSqlQuery query(database);
        work(query);
    }
    QSqlDatabase::removeDatabase(connection);
}

void runStatement(QSqlQuery& query, const SqlStatement& statement) {
    const bool isPrepared = query.prepare(statement.sql);
    for (const QVariant& value : statement.values)
        query.addBindValue(value);
    if (!isPrepared || !query.exec())
        qFatal("%s: %s", qPrintable(statement.sql), qPrintable(query.lastError().text()));
}

} // namespace

void execute(const QString& path, const std::vector<SqlStatement>& statements) {
    withDatabase(path, [&](QSqlQuery& query) {
        runStatement(query, {"PRAGMA synchronous = OFF"});
        runStatement(query, {"BEGIN"});
        for (const SqlStatement& statement : statements)
            runStatement(query, statement);
        runStatement(query, {"COMMIT"});
    });
}

qint64 queryNumber(const QString& path, const QString& sql) {
    qint64 number = 0;
    withDatabase(path, [&](QSqlQuery& query) {
        runStatement(query, {sql});
        number = query.next() ? query.value(0).toLongLong() : 0;
    });
    return number;
}

} // namespace nsx::test
