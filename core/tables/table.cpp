#include "core/tables/table.h"

#include "core/analysis/names/short_names.h"
#include "core/base/format.h"

#include <cmath>

namespace nsx {

double Cell::number() const {
    if (const double* real = std::get_if<double>(&m_value))
        return *real;
    return isInteger() ? double(integer()) : 0;
}

size_t Table::add(TableRow row) {
    assert(row.cells.size() == columns.size());
    rows.push_back(std::move(row));
    return rows.size() - 1;
}

void Table::sortDescending(size_t column) {
    std::stable_sort(rows.begin(), rows.end(), [column](const TableRow& a, const TableRow& b) {
        return a.cells[column].number() > b.cells[column].number();
    });
}

size_t Table::columnOf(std::string_view key) const {
    const auto found = std::find_if(columns.begin(), columns.end(),
                                    [key](const TableColumn& column) { return column.key && column.key == key; });
    assert(found != columns.end());
    return size_t(found - columns.begin());
}

size_t Table::depth(size_t row) const {
    size_t levels = 0;
    for (auto parent = rows[row].parent; parent; parent = rows[*parent].parent)
        ++levels;
    return levels;
}

std::vector<size_t> Table::shownColumns() const {
    std::vector<size_t> shown;
    for (size_t column = 0; column < columns.size(); ++column) {
        const bool hasValues =
            std::any_of(rows.begin(), rows.end(), [&](const TableRow& row) { return !row.cells[column].isNull(); });
        if (columns[column].title && columns[column].unit != Unit::Spread && hasValues)
            shown.push_back(column);
    }
    return shown;
}

Table Table::withoutCrumbs(size_t shareColumn) const {
    Table kept = {columns, {}, rows.empty() ? note : Message()};
    std::vector<std::optional<size_t>> moved(rows.size());
    for (size_t i = 0; i < rows.size(); ++i) {
        TableRow row = rows[i];
        if (row.cells[shareColumn].number() < 0.1)
            continue;
        row.parent = row.parent ? moved[*row.parent] : std::nullopt;
        moved[i] = kept.add(std::move(row));
    }
    return kept;
}

void Table::noteLimit(size_t count) {
    if (count > rows.size())
        note =
            Message::tr("The %1 largest of %2.").with(formatCount(int64_t(rows.size())), formatCount(int64_t(count)));
}

bool isNumeric(Unit unit) {
    return unit >= Unit::Id && unit != Unit::Spread && unit != Unit::Flag;
}

QString displayText(const Cell& cell, Unit unit) {
    if (cell.isNull())
        return {};
    if (cell.isText())
        return unit == Unit::Kernel ? shortKernelName(cell.text()) : printable(elided(cell.text(), 120));
    const double value = cell.number();
    switch (unit) {
    case Unit::Id: return QString::number(cell.integer());
    case Unit::Count:
        return cell.isInteger() || value == std::round(value) ? formatCount(std::llround(value)) : formatNumber(value);
    case Unit::Flag: return value != 0 ? QT_TR_NOOP("yes") : QT_TR_NOOP("no");
    case Unit::Clock: return QString::number(value / 1e9, 'f', 6) + " s";
    case Unit::Ns:
    case Unit::Us:
    case Unit::Ms:
    case Unit::Seconds: return formatDuration(value);
    case Unit::Change: return formatChange(value);
    case Unit::Percent: return QString::number(value, 'f', 1) + '%';
    case Unit::Bytes: return formatBytes(value);
    case Unit::Gbps: return formatNumber(value) + " GB/s";
    default: return formatNumber(value);
    }
}

Cell fileValue(const Cell& cell, Unit unit) {
    if (cell.isNull() || cell.isText())
        return cell;
    switch (unit) {
    case Unit::Us: return cell.number() / 1e3;
    case Unit::Ms:
    case Unit::Change: return cell.number() / 1e6;
    case Unit::Seconds: return cell.number() / 1e9;
    default: return cell;
    }
}

} // namespace nsx
