#pragma once

#include "core/analysis/event_filter.h"
#include "core/base/message.h"

#include <variant>

namespace nsx {

/// What a column's values are. Times are always given in nanoseconds; the unit says how files hold them.
enum class Unit {
    Text,
    Name,   ///< Text from a trace.
    Kernel, ///< A demangled name: whole in files, shortened for people.
    Label,  ///< Text that the window translates where it is one of our own titles.
    Id,
    Count,
    Number,
    Flag,
    Clock, ///< A time on the export's own clock, in nanoseconds.
    Ns,
    Us,
    Ms,
    Seconds,
    Change, ///< Milliseconds in files; signed for people.
    Percent,
    Bytes,
    Gbps,
    Spread, ///< A small histogram, as one digit a bin. Only the window draws it.
};

struct TableColumn {
    /// Fixed, since scripts read it from CSV and JSON. Null for a column that only people see.
    const char* key;
    /// In English; the window translates it. Null for a column that only files hold.
    const char* title;
    Unit unit;
    /// The window draws a bar beside the figure.
    bool hasBar = false;
};

/// A value, or nothing.
class Cell {
public:
    Cell() = default;
    Cell(QString text) : m_value(std::move(text)) {}
    Cell(const char* text) : m_value(QString::fromUtf8(text)) {}
    Cell(double number) : m_value(number) {}
    Cell(std::integral auto number) : m_value(int64_t(number)) {}
    template <typename T>
    Cell(const std::optional<T>& value) : Cell(value ? Cell(*value) : Cell()) {}

    bool isNull() const { return m_value.index() == 0; }
    bool isText() const { return std::holds_alternative<QString>(m_value); }
    bool isInteger() const { return std::holds_alternative<int64_t>(m_value); }
    const QString& text() const { return std::get<QString>(m_value); }
    int64_t integer() const { return std::get<int64_t>(m_value); }
    /// 0 for text and for nothing.
    double number() const;

private:
    std::variant<std::monostate, int64_t, double, QString> m_value;
};

struct TableRow {
    std::vector<Cell> cells;
    EventFilter events;
    /// Whose colour the row bears.
    std::optional<Part> part;
    /// An earlier row. Rows stand in depth-first order.
    std::optional<size_t> parent;
    /// Its colour wins over the part's.
    std::optional<Role> role;
    /// Whether the window shows its children at first, however deep it lies.
    bool isOpen = false;
};

/// The one table type: Markdown, CSV, JSON, HTML and the window's model all render it, so they cannot disagree.
struct Table {
    std::vector<TableColumn> columns;
    std::vector<TableRow> rows;
    /// Prose: what was left out or, for a table without rows, how to capture them.
    Message note;
    /// Prose that report.md sets before the rows.
    QString lead;
    /// What holds for the whole table, under the keys that report.json has for it.
    std::vector<std::pair<const char*, Cell>> figures;

    /// Returns the new row's position.
    size_t add(TableRow row);
    /// Only for a table whose rows have no parents.
    void sortDescending(size_t column);
    size_t depth(size_t row) const;
    /// The table must have a column with that key.
    size_t columnOf(std::string_view key) const;
    /// The positions of the columns that people see in a report.
    std::vector<size_t> shownColumns() const;
    /// Rows whose share in that column rounds to nothing only lengthen a report. The note goes too, if there are rows.
    Table withoutCrumbs(size_t shareColumn) const;
    /// Says so in the note where the rows are only the largest of `count`.
    void noteLimit(size_t count);
};

bool isNumeric(Unit unit);
/// For people: shortened, rounded, and with its unit.
QString displayText(const Cell& cell, Unit unit);
/// For files: whole, and in the column's unit.
Cell fileValue(const Cell& cell, Unit unit);

} // namespace nsx
