#include "core/tables/row_order.h"

#include <algorithm>

namespace nsx {
namespace {

std::vector<bool> keptRows(const Table& table, const QString& filter, const Progress& progress) {
    std::vector<bool> kept(table.rows.size(), filter.isEmpty());
    const std::vector<size_t> columns = table.shownColumns();
    // From the last, so that a row is reached after its children.
    for (size_t row = filter.isEmpty() ? 0 : table.rows.size(); row-- > 0;) {
        progress.throwIfCancelled();
        const TableRow& own = table.rows[row];
        kept[row] =
            kept[row] || std::any_of(columns.begin(), columns.end(), [&](size_t column) {
                return windowText(own.cells[column], table.columns[column].unit).contains(filter, Qt::CaseInsensitive);
            });
        if (kept[row] && own.parent)
            kept[*own.parent] = true;
    }
    return kept;
}

template <typename MakeKey>
void sortSiblings(RowOrder& order, bool isDescending, const Progress& progress, const MakeKey& keyOf) {
    std::vector<decltype(keyOf(size_t()))> keys(order.placeInParent.size());
    for (std::vector<size_t>& siblings : order.children) {
        for (const size_t row : siblings) {
            progress.throwIfCancelled();
            keys[row] = keyOf(row);
        }
        std::stable_sort(siblings.begin(), siblings.end(),
                         [&](size_t a, size_t b) { return isDescending ? keys[b] < keys[a] : keys[a] < keys[b]; });
    }
}

} // namespace

QString windowText(const Cell& cell, Unit unit) {
    if (unit == Unit::Spread)
        return {};
    const QString text = displayText(cell, unit);
    return unit == Unit::Label || unit == Unit::Flag ? translated(qUtf8Printable(text)) : text;
}

RowOrder arrange(const Table& table, const Arrangement& arrangement, const Progress& progress) {
    const size_t count = table.rows.size();
    RowOrder order = {std::vector<std::vector<size_t>>(count + 1), std::vector<int>(count, RowOrder::kLeftOut)};
    const std::vector<bool> kept = keptRows(table, arrangement.filter, progress);
    for (size_t row = 0; row < count; ++row) {
        if (kept[row])
            order.children[table.rows[row].parent.value_or(count)].push_back(row);
    }
    if (const std::optional<size_t> column = arrangement.column) {
        const Unit unit = table.columns[*column].unit;
        const auto cellOf = [&](size_t row) -> const Cell& { return table.rows[row].cells[*column]; };
        if (isNumeric(unit))
            sortSiblings(order, arrangement.isDescending, progress, [&](size_t row) { return cellOf(row).number(); });
        else
            sortSiblings(order, arrangement.isDescending, progress,
                         [&](size_t row) { return windowText(cellOf(row), unit).toLower(); });
    }
    for (const std::vector<size_t>& siblings : order.children) {
        for (size_t place = 0; place < siblings.size(); ++place)
            order.placeInParent[siblings[place]] = int(place);
    }
    return order;
}

} // namespace nsx
