#include "widgets/tables/table_model.h"

#include "core/base/format.h"
#include "core/base/message.h"
#include "core/timeline/hue.h"
#include "widgets/base/job.h"
#include "widgets/base/labels.h"

namespace nsx {
namespace {

QVariant alignmentOf(Unit unit) {
    return int(Qt::AlignVCenter | (isNumeric(unit) ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace

void TableModel::setTable(Table table) {
    beginResetModel();
    m_columns = table.shownColumns();
    for (size_t column = 0; column < table.columns.size() && !table.rows.empty(); ++column) {
        if (table.columns[column].unit == Unit::Spread)
            m_columns.push_back(column);
    }
    m_largest.assign(m_columns.size(), 0);
    for (size_t i = 0; i < m_columns.size(); ++i) {
        for (size_t row = 0; table.columns[m_columns[i]].hasBar && row < table.rows.size(); ++row)
            m_largest[i] = std::max(m_largest[i], std::abs(table.rows[row].cells[m_columns[i]].number()));
    }
    m_order = arrange(table, {}, {});
    m_isTree = m_order.children.back().size() < table.rows.size();
    Job::release(std::exchange(m_table, std::make_shared<const Table>(std::move(table))));
    endResetModel();
}

void TableModel::setOrder(RowOrder order) {
    emit layoutAboutToBeChanged();
    m_order = std::move(order);
    const QModelIndexList before = persistentIndexList();
    QModelIndexList after;
    for (const QModelIndex& index : before)
        after << indexOf(index.internalId(), index.column());
    changePersistentIndexList(before, after);
    emit layoutChanged();
}

QModelIndex TableModel::indexOf(size_t row, int section) const {
    const int place = m_order.placeInParent[row];
    return place == RowOrder::kLeftOut ? QModelIndex() : createIndex(place, section, row);
}

const std::vector<size_t>& TableModel::childrenOf(const QModelIndex& parent) const {
    return parent.isValid() ? m_order.children[parent.internalId()] : m_order.children.back();
}

QModelIndex TableModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, childrenOf(parent)[size_t(row)]) : QModelIndex();
}

QModelIndex TableModel::parent(const QModelIndex& child) const {
    const std::optional<size_t> row = child.isValid() ? rowAt(child).parent : std::nullopt;
    return row ? indexOf(*row) : QModelIndex();
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : int(childrenOf(parent).size());
}

int TableModel::columnCount(const QModelIndex&) const {
    return int(m_columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const TableRow& row = rowAt(index);
    const TableColumn& column = columnAt(index.column());
    const Cell& cell = row.cells[m_columns[size_t(index.column())]];
    switch (role) {
    case Qt::DisplayRole: return windowText(cell, column.unit);
    case Qt::ToolTipRole:
        return cell.isText() && column.unit <= Unit::Label
                   ? tooltipHtml({column.unit == Unit::Label ? translated(qUtf8Printable(cell.text())) : cell.text()})
                   : QVariant();
    case Qt::TextAlignmentRole: return alignmentOf(column.unit);
    case BarRole:
        return column.hasBar && !cell.isNull() ? ratio(cell.number(), m_largest[size_t(index.column())]) : QVariant();
    case SpreadRole: return column.unit == Unit::Spread && cell.isText() ? cell.text() : QVariant();
    case HueRole: return row.role || row.part ? int(Hue(row.part.value_or(Part::Other), row.role).index()) : QVariant();
    default: return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    if (role == Qt::DisplayRole)
        return translated(columnAt(section).title);
    return role == Qt::TextAlignmentRole ? alignmentOf(columnAt(section).unit) : QVariant();
}

} // namespace nsx
