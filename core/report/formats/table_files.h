#pragma once

#include "core/tables/table.h"

#include <nlohmann/json_fwd.hpp>

namespace nsx {

/// RFC 4180, in UTF-8, under the columns' keys. Text that a spreadsheet would run as a formula gets an apostrophe.
QByteArray toCsv(const Table& table);

nlohmann::ordered_json toJson(const Cell& cell, Unit unit);
/// An array with one object a row, under the columns' keys.
nlohmann::ordered_json toJson(const Table& table);
/// `rows`, which are the table's, with each child in a list of its parent's.
nlohmann::ordered_json nested(const Table& table, nlohmann::ordered_json rows, const char* childrenKey);

/// Indented, with a final line break. Bytes that are not UTF-8 are replaced.
QByteArray jsonBytes(const nlohmann::ordered_json& json);

/// `text`, made safe to paste into a spreadsheet cell.
QString withoutFormula(const QString& text);

} // namespace nsx
