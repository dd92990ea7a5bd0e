#include "core/report/formats/table_files.h"

#include "core/base/json.h"

#include <array>
#include <charconv>

namespace nsx {
namespace {

void appendField(QByteArray& csv, const Cell& cell) {
    if (cell.isText()) {
        QByteArray text = withoutFormula(cell.text()).toUtf8();
        const bool needsQuotes =
            std::any_of(text.cbegin(), text.cend(), [](char c) { return c == ',' || c == '"' || c == ';'; });
        csv += needsQuotes ? '"' + text.replace('"', "\"\"") + '"' : text;
    } else if (!cell.isNull()) {
        std::array<char, 400> digits; // NOLINT(*-member-init): room for any double, and written before it is read
        char* const last = digits.data() + digits.size();
        const char* end = cell.isInteger()
                              ? std::to_chars(digits.data(), last, cell.integer()).ptr
                              : std::to_chars(digits.data(), last, cell.number(), std::chars_format::fixed).ptr;
        csv.append(digits.data(), end - digits.data());
    }
}

} // namespace

QString withoutFormula(const QString& text) {
    const QString line = printable(text);
    const QStringView start = QStringView(line).trimmed();
    return !start.isEmpty() && QStringView(u"=+-@").contains(start.front()) ? '\'' + line : line;
}

QByteArray toCsv(const Table& table) {
    QByteArray csv;
    const auto appendLine = [&](const auto& cellAt) {
        for (size_t column = 0; column < table.columns.size(); ++column) {
            if (table.columns[column].key) {
                appendField(csv, cellAt(column));
                csv += ',';
            }
        }
        csv.back() = '\n';
    };
    appendLine([&](size_t column) { return Cell(table.columns[column].key); });
    for (const TableRow& row : table.rows)
        appendLine([&](size_t column) { return fileValue(row.cells[column], table.columns[column].unit); });
    return csv;
}

Json toJson(const Cell& cell, Unit unit) {
    if (cell.isNull())
        return nullptr;
    if (cell.isText())
        return cell.text();
    if (unit == Unit::Flag)
        return cell.number() != 0;
    return cell.isInteger() ? Json(cell.integer()) : Json(cell.number());
}

Json toJson(const Table& table) {
    Json rows = Json::array();
    for (const TableRow& row : table.rows) {
        Json& object = rows.emplace_back(Json::object());
        for (size_t i = 0; i < table.columns.size(); ++i) {
            const TableColumn& column = table.columns[i];
            if (column.key)
                object[column.key] = toJson(fileValue(row.cells[i], column.unit), column.unit);
        }
    }
    return rows;
}

Json nested(const Table& table, Json rows, const char* childrenKey) {
    Json parents = Json::array();
    for (size_t i = 0; i < rows.size(); ++i) {
        if (table.rows[i].parent)
            parents.back()[childrenKey].push_back(std::move(rows[i]));
        else
            parents.emplace_back(std::move(rows[i]))[childrenKey] = Json::array();
    }
    return parents;
}

QByteArray jsonBytes(const Json& json) {
    return QByteArray::fromStdString(json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

} // namespace nsx
